"""Builds in a private folder and renames the results into place, so that readers only ever see whole ones."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from endcap.command import ownership
from endcap.command.ownership import DATABASE, MARTS, REPORT, WRITE_AHEAD_LOG
from endcap.errors import InputError, writing

PRIVATE_PREFIX = ".endcap-build-"


@contextmanager
def private_folder(out: Path) -> Iterator[Path]:
    """A folder inside `out` that goes when the block ends. Meanwhile nothing else of endcap's writes to `out`."""
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(out / ".endcap.lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"another run is writing to {out}. Wait for it, or choose another --out.") from None

    with lock:
        for killed_run in out.glob(f"{PRIVATE_PREFIX}*"):
            shutil.rmtree(killed_run, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=PRIVATE_PREFIX, dir=out.resolve()) as private:
            yield Path(private)


@contextmanager
def publishing(out: Path) -> Iterator[Path]:
    """A private folder whose results replace those in `out`, if the block ends without an error."""
    with private_folder(out) as private:
        check_replaceable(out, private)
        yield private
        check_replaceable(out, private)  # again, as a build takes a while
        move_results(private, out)


def check_replaceable(out: Path, scratch: Path) -> None:
    """Refuse to replace a database or a report that holds anything but endcap's own results."""
    if not (out / DATABASE).exists():
        if (out / REPORT).exists():
            raise InputError(f"{out / REPORT} is not from an endcap run here. Move it, or choose another --out.")
        return
    objects = ownership.database_objects(out, scratch)
    if "endcap__settings" not in objects:
        raise InputError(f"{out / DATABASE} was not made by endcap. Move it, or choose another --out.")
    if added := sorted(objects - ownership.own_objects()):
        raise InputError(
            f"{out / DATABASE} holds what endcap did not make ({', '.join(added)}). "
            "Move that to a database of your own, or choose another --out."
        )


def move_results(private: Path, out: Path) -> None:
    old = ownership.own_exports(out)
    fresh = {out / MARTS / path.name: path for path in ownership.exports_in(private)}
    if saved := sorted(path for path in fresh if path.exists() and path not in old):
        raise InputError(f"{saved[0]} is not as an endcap run wrote it. Rename it, or choose another --out.")
    ownership.record_exports([*old, *fresh.values()], out, private)  # both sets, in case the run dies among them

    # Opening the file folds in its log. A log left beside the old file must not be replayed on the new one.
    duckdb.connect(private / DATABASE).close()
    (out / WRITE_AHEAD_LOG).unlink(missing_ok=True)
    for name in (DATABASE, REPORT):
        if (private / name).exists():
            with (private / name).open("r+b") as file:  # the build did not wait for the disk
                os.fsync(file.fileno())
            _take_permissions(private / name, out / name)
            (private / name).replace(out / name)

    for target, path in fresh.items():
        _take_permissions(path, target if target in old else min(old, default=target))
        target.parent.mkdir(exist_ok=True)
        path.replace(target)
    for stale in old - fresh.keys():
        stale.unlink()


def _take_permissions(new: Path, old: Path) -> None:
    if not old.exists():
        return
    for owner, group in ((-1, old.stat().st_gid), (old.stat().st_uid, -1)):
        with suppress(AttributeError, PermissionError):  # Windows has no owners, and only root may give a file away
            os.chown(new, owner, group)
    shutil.copymode(old, new)
