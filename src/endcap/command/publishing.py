"""Builds in a private folder and renames the results into place, so that readers only ever see whole ones."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from endcap.errors import InputError

DATABASE, REPORT, MARTS = "endcap.duckdb", "report.html", "marts"
WRITE_AHEAD_LOG = f"{DATABASE}.wal"
PRIVATE_PREFIX = ".endcap-build-"


@contextmanager
def publishing(out: Path) -> Iterator[Path]:
    """A private folder whose results replace those in `out`, if the block ends without an error."""
    out.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(out / ".endcap.lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"another run is writing to {out}. Wait for it, or choose another --out.") from None

    with lock:
        for killed_run in out.glob(f"{PRIVATE_PREFIX}*"):
            shutil.rmtree(killed_run, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=PRIVATE_PREFIX, dir=out.resolve()) as private:
            check_replaceable(out, Path(private))
            yield Path(private)
            check_replaceable(out, Path(private))  # again, as a build takes a while
            move_results(Path(private), out)


def move_results(private: Path, out: Path) -> None:
    # Opening the file folds in its log. A log left beside the old file must not be replayed on the new one.
    duckdb.connect(private / DATABASE).close()
    (out / WRITE_AHEAD_LOG).unlink(missing_ok=True)
    (private / DATABASE).replace(out / DATABASE)

    fresh = {path.relative_to(private) for path in side_files(private)}
    for stale in {path.relative_to(out) for path in side_files(out)} - fresh:
        (out / stale).unlink()
    for path in fresh:
        (out / path).parent.mkdir(exist_ok=True)
        (private / path).replace(out / path)


def side_files(folder: Path) -> list[Path]:
    return [
        path for name in (REPORT, f"{MARTS}/endcap__*.csv", f"{MARTS}/endcap__*.parquet") for path in folder.glob(name)
    ]


def check_replaceable(out: Path, scratch: Path) -> None:
    """Refuse to replace anything but endcap's own results."""
    if not (out / DATABASE).exists():
        if foreign := side_files(out):
            raise InputError(f"{foreign[0]} is not from an endcap run here. Move it, or choose another --out.")
        return
    tables = table_names(out, scratch)
    if "endcap__settings" not in tables:
        raise InputError(f"{out / DATABASE} was not made by endcap. Move it, or choose another --out.")
    if added := sorted(name for name in tables if "endcap__" not in name):
        raise InputError(
            f"{out / DATABASE} holds tables that endcap did not make ({', '.join(added)}). "
            "Move them, or choose another --out."
        )


def table_names(folder: Path, scratch: Path) -> set[str]:
    """The database's tables and views; none if the file is not a database."""
    try:
        return _table_names(folder / DATABASE)
    except duckdb.Error:
        pass
    # A client that has the file open for writing locks others out, but not out of a copy.
    with tempfile.TemporaryDirectory(dir=scratch) as copy:
        for path in (folder / DATABASE, folder / WRITE_AHEAD_LOG):
            if path.exists():
                shutil.copy(path, copy)
        try:
            return _table_names(Path(copy) / DATABASE)
        except duckdb.Error:
            return set()


def _table_names(database: Path) -> set[str]:
    with duckdb.connect(database, read_only=True) as connection:
        return {name for (name,) in connection.sql("select table_name from information_schema.tables").fetchall()}
