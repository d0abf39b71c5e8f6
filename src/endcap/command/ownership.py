"""Tells what a run made in a results folder from what the user has saved there."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import duckdb

from endcap.command.project import PROJECT

DATABASE, REPORT, MARTS = "endcap.duckdb", "report.html", "marts"
WRITE_AHEAD_LOG = f"{DATABASE}.wal"
EXPORTS = ".endcap-exports.json"  # the SHA-256 of each file that a run wrote to marts/

OBJECTS = """
    select table_schema, table_name from information_schema.tables
    union select schema_name, function_name from duckdb_functions() where not internal
    union select schema_name, sequence_name from duckdb_sequences()
    union select schema_name, index_name from duckdb_indexes()
    union select schema_name, type_name from duckdb_types() where not internal
    union select schema_name, null from duckdb_schemas() where not internal and schema_name != 'main'
"""


def database_objects(folder: Path, scratch: Path) -> set[str]:
    """The names of all that the database holds, with their schema unless it is main. None if it is not a database."""
    try:
        return _objects(folder / DATABASE)
    except duckdb.Error:
        pass
    # A client that has the file open for writing locks others out, but not out of a copy.
    with tempfile.TemporaryDirectory(dir=scratch) as copy:
        for path in (folder / DATABASE, folder / WRITE_AHEAD_LOG):
            if path.exists():
                shutil.copy(path, copy)
        try:
            return _objects(Path(copy) / DATABASE)
        except duckdb.Error:
            return set()


def own_objects() -> set[str]:
    models = {path.stem for pattern in ("models/**/*.sql", "python_models/**/*.py") for path in PROJECT.glob(pattern)}
    others = (files("endcap.command") / "other_relations.txt").read_text(encoding="utf-8")
    return models | {line for line in others.splitlines() if not line.startswith("#")}


def exports_in(folder: Path) -> list[Path]:
    return sorted(path for suffix in ("csv", "parquet") for path in folder.glob(f"{MARTS}/endcap__*.{suffix}"))


def own_exports(out: Path) -> set[Path]:
    """The files in marts/ that are still as a run wrote them."""
    if (out / EXPORTS).exists():
        recorded = {tuple(entry) for entry in json.loads((out / EXPORTS).read_bytes())}
        names = {name for name, _ in recorded}
        return {path for path in exports_in(out) if path.name in names and (path.name, _digest(path)) in recorded}

    # Version 0.1 kept no record. Its exports have their marts' names, and always include these two.
    def is_whole_export(suffix: str) -> bool:
        return all((out / MARTS / f"endcap__{name}{suffix}").exists() for name in ("settings", "methods"))

    marts = own_objects() if (out / DATABASE).exists() else set()
    return {path for path in exports_in(out) if path.stem in marts and is_whole_export(path.suffix)}


def record_exports(paths: Iterable[Path], out: Path, scratch: Path) -> None:
    (scratch / EXPORTS).write_text(json.dumps(sorted([path.name, _digest(path)] for path in paths)), encoding="utf-8")
    (scratch / EXPORTS).replace(out / EXPORTS)


def _objects(database: Path) -> set[str]:
    with duckdb.connect(database, read_only=True) as connection:
        found = connection.sql(OBJECTS).fetchall()
    return {
        name if schema == "main" else f"{schema}.{name}" if name else f"the schema {schema}" for schema, name in found
    }


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
