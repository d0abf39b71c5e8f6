"""Finds an input's files, and gives DuckDB a way to read each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from endcap.errors import InputError
from endcap.inputs.files.copying import copy_tables
from endcap.inputs.layout import Column, Layout, Part, Reader, read_copies
from endcap.postgres import URL
from endcap.sql import file_list, identifier, literal

PARQUET = re.compile(r"\.(parquet|parq|pq)$", re.IGNORECASE)
JSON = re.compile(r"\.(json|jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
# endcap's own results and working files, hidden files, and the lock that Excel keeps beside an open workbook.
NOT_AN_INPUT = re.compile(
    r"(^|/)(marts/endcap__[^/]*|campaigns/[^/]*/send\.csv|endcap\.(duckdb[^/]*|key)|report\.html|(endcap_inputs|\.endcap-[^/]*)/.*|(\.|~\$)[^/]*)$"
)
# Left to itself, DuckDB would guess the order of dates, drop their offsets, and change the letter case of UUIDs.
GUESSED_TYPES = re.compile(r"(^| )(UUID|DATE|TIME|TIMESTAMP( WITH TIME ZONE)?|JSON)(?=$|[,)[])")
INT96 = "TIMESTAMP WITH TIME ZONE, as INT96"


@dataclass(frozen=True)
class Source:
    """Where an input is: a table or view, the path or glob of files, or a PostgreSQL URL."""

    relation: str | None = None
    path: str = ""

    @property
    def is_parquet(self) -> bool:
        return bool(PARQUET.search(self.path)) and not URL.match(self.path)

    @property
    def pattern(self) -> str:
        """The path as SQL for DuckDB's readers."""
        return file_list([self.path]) if Path(self.path).is_file() else literal(self.path)

    def files(self, input_name: str, reader: Reader) -> list[str]:
        """In the order of their names, with sales_9 before sales_10."""
        if Path(self.path).is_file():
            return [self.path]
        found = [name for (name,) in reader.rows(f"from glob({self.pattern})")]
        if not (found := [name for name in found if not NOT_AN_INPUT.search(name.replace("\\", "/"))]):
            raise InputError(f"no file matches {self.path}. Correct the path in endcap_{input_name}.")
        return sorted(
            found,
            key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(20), Path(name).with_suffix("").as_posix()),
        )

    def parts(self, layout: Layout, reader: Reader) -> list[Part]:
        if self.relation:
            return [Part(layout.name, self.relation, reader.columns_of(self.relation))]
        if URL.match(self.path):
            from endcap.inputs.server import read_table  # Parquet's writer is slow to import

            return [read_table(self.path, layout, reader)]
        alike = defaultdict(list)
        for number, table in enumerate(self._tables(layout, reader)):
            alike[table.open, tuple(table.columns)].append((number, table))
        return [_part(*zip(*numbered, strict=True)) for numbered in alike.values()]

    def _tables(self, layout: Layout, reader: Reader) -> Iterator["_Table"]:
        for name in self.files(layout.name, reader):
            if PARQUET.search(name):
                yield _Table(name, name, _parquet, _parquet_columns(name, reader))
            elif JSON.search(name):
                guessed = reader.columns_of(f"read_json({file_list([name])}, sample_size = -1)")
                yield _Table(
                    name,
                    name,
                    _json,
                    [Column(each.name, GUESSED_TYPES.sub(r"\1VARCHAR", each.type)) for each in guessed],
                )
            else:
                for copy, names in copy_tables(Path(name), layout, reader):
                    yield _Table(name, str(copy), _copy, [Column(each, "VARCHAR") for each in names])


@dataclass(frozen=True)
class _Table:
    label: str
    file: str
    open: Callable[[list[str], list[Column]], str]
    columns: list[Column]


def _part(numbers: tuple[int, ...], tables: tuple[_Table, ...]) -> Part:
    first = tables[0]
    return Part(
        first.label,
        first.open([table.file for table in tables], first.columns),
        first.columns,
        file_number=f"{list(numbers)}[cast(raw.file_index as int) + 1]" if len(tables) > 1 else str(numbers[0]),
        row_number="raw.file_row_number" if first.open is _copy else "null",
    )


def _parquet_columns(file: str, reader: Reader) -> list[Column]:
    """Spark and Hive write instants as INT96, which DuckDB would take for local times."""
    instants = reader.rows(f"select name from parquet_schema({file_list([file])}) where type = 'INT96'")
    columns = reader.columns_of(_parquet([file], []))
    return [Column(each.name, INT96) if (each.name,) in instants else each for each in columns]


def _parquet(files: list[str], columns: list[Column]) -> str:
    rows = f"read_parquet({file_list(files)})"
    names = [identifier(column.name) for column in columns if column.type == INT96]
    instants = ", ".join(f"timezone('UTC', {name}) as {name}" for name in names)
    return f"(select * replace ({instants}), file_index from {rows})" if names else rows


def _copy(files: list[str], _: list[Column]) -> str:
    return read_copies(files)


def _json(files: list[str], columns: list[Column]) -> str:
    types = ", ".join(f"{literal(column.name)}: {literal(column.type)}" for column in columns)
    return f"read_json({file_list(files)}, columns = {{{types}}})"
