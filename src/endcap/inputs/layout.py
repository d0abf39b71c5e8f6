"""What to look for in an input, and what is found there."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from endcap.postgres import Snapshots
from endcap.sql import file_list, identifier, literal

Header = str | int  # a name, or a position from 1


@dataclass(frozen=True)
class Layout:
    """The columns wanted from one input."""

    name: str
    columns: Mapping[str, str]  # each one's type; for a nested one, its shape as JSON
    required: list[str]
    mapping: Mapping[str, list[Header]] = field(default_factory=dict)  # the user's own headers
    attributes: Mapping[str, bool] = field(default_factory=dict)  # other columns to read, and whether each must exist
    keeps_every_column: bool = False
    preset: str | None = None  # whose export this is

    @property
    def has_header(self) -> bool:
        return not any(isinstance(header, int) for headers in self.mapping.values() for header in headers)


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # DuckDB's

    @property
    def sql(self) -> str:
        return f"raw.{identifier(self.name)}"

    @property
    def is_text(self) -> bool:
        return self.type.startswith(("VARCHAR", "ENUM", "JSON", "UUID"))

    @property
    def is_time(self) -> bool:
        return self.type.startswith(("TIMESTAMP", "DATE"))

    @property
    def is_fraction(self) -> bool:
        return self.type.startswith(("DOUBLE", "FLOAT", "DECIMAL"))


@dataclass(frozen=True)
class Part:
    """Rows that share their columns: a table, or some of the files of a glob."""

    label: str  # for messages
    relation: str  # SQL
    columns: list[Column]
    file_number: str = "0"  # SQL for each row's file, in the order of their names
    row_number: str = "null"  # SQL for its place there, where people may have laid the rows out
    is_tracked: bool = False  # it has been read once, and has the columns that say what became of each row


@dataclass(frozen=True)
class Reader:
    """What reading any input needs."""

    connection: DuckDBPyConnection
    settings: Mapping[str, Any]
    vocabulary: Mapping[str, Any]  # the meta of models/staging/_sources.yml
    scratch: Path  # deleted afterwards, as it holds ids in clear
    snapshots: Snapshots = field(default_factory=Snapshots)
    reveals: bool = False  # whether addresses stay as they are, for a list to be sent
    _numbers: Iterator[int] = field(default_factory=count)

    def rows(self, query: str) -> list[tuple]:
        return self.connection.execute(query).fetchall()

    def value(self, query: str) -> Any:
        """The first value of the first row; None if there is no row."""
        return next((row[0] for row in self.rows(f"from ({query}) limit 1")), None)

    def new_file(self) -> Path:
        return self.scratch / f"{next(self._numbers):06}.parquet"

    def stored(self, query: str, path: Path | None = None) -> str:
        """Runs a query into a file, and gives the SQL that reads it back."""
        written = self.new_file()
        self.rows(f"copy ({query}) to {literal(str(written))} (format parquet)")
        return read_copies([written.replace(path) if path else written])

    def columns_of(self, relation: str) -> list[Column]:
        return [Column(name, kind) for name, kind, *_ in self.rows(f"describe select * from {relation} as raw")]


def read_copies(paths: Iterable[str | Path]) -> str:
    """Our own files, whose folders' names are no columns."""
    return f"read_parquet({file_list(paths)}, hive_partitioning = false)"
