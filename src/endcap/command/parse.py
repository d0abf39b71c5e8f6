"""dbt's parse of the bundled project, kept from run to run.

The parse sees nothing of the user's, so it depends only on the project's files and on dbt's version, which name it.
"""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from dbt.contracts.graph.manifest import Manifest
from platformdirs import user_cache_path

from endcap.command.project import PROJECT

PARSED_FOLDERS = ("macros", "models", "profiles", "python_models", "seeds", "tests/sql")


def parsed(parse: Callable[[], Manifest]) -> bytes:
    """The manifest, packed. A file that is damaged, or cannot be written, only costs the parse."""
    path = user_cache_path("endcap") / f"{_fingerprint()}.msgpack"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]

    manifest = parse()
    for unused in (manifest.unit_tests, manifest.files):  # they hold dates, which dbt cannot pack
        unused.clear()
    packed = manifest.to_msgpack()
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-3]:
            old.unlink()
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(hashlib.sha256(packed).digest() + packed)
        Path(file.name).replace(path)
    return packed


def unpack(packed: bytes) -> Manifest:
    manifest = Manifest.from_msgpack(packed)
    manifest.build_flat_graph()
    return manifest


def _fingerprint() -> str:
    digest = hashlib.sha256(str([PROJECT, *map(version, ("dbt-core", "dbt-adapters", "dbt-duckdb"))]).encode())
    files = [path for folder in PARSED_FOLDERS for path in (PROJECT / folder).rglob("*.*") if path.suffix != ".pyc"]
    for path in [PROJECT / "dbt_project.yml", *sorted(files)]:
        digest.update(f"{path}\0".encode() + path.read_bytes())
    return digest.hexdigest()[:32]
