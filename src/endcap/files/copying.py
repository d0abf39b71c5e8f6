import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from glob import glob
from itertools import chain, islice
from pathlib import Path
from shutil import rmtree
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from endcap.errors import InputError
from endcap.files import click_log, delimited, workbook
from endcap.files.header import SEARCHED_ROWS, column_names, header_fit, header_key

BATCH_CELLS = 300_000
COPIED = pa.schema([("input_name", pa.string()), ("file", pa.string()), ("header_row", pa.int32())])

Rows = Iterator[list[str]]


@dataclass(frozen=True)
class Request:
    """One input, as the macro file_request describes it."""

    name: str
    pattern: str
    folder: str
    headers: list[str]
    has_header: bool
    keeps_every_column: bool
    sheets: list[str]
    is_click_log: bool


def copy_files(requests: str, settings: Mapping[str, Any]) -> pa.Table:
    """Copy each file of each request into the request's folder, and say where its header was."""
    copied: list[dict[str, Any]] = []
    for request in (Request(**fields) for fields in json.loads(requests)):
        folder = Path(request.folder)
        rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for path in matching_files(request.pattern):
            for rows in tables_in(path, request, settings["encoding"]):
                header_row = copy_rows(rows, request, path, folder / f"{len(copied):06}.parquet")
                copied.append({"input_name": request.name, "file": str(path), "header_row": header_row})
    return pa.Table.from_pylist(copied, COPIED)


def matching_files(pattern: str) -> list[Path]:
    path = Path(pattern).expanduser()
    return [path] if path.is_file() else sorted(map(Path, glob(str(path), recursive=True)))  # noqa: PTH207


def tables_in(path: Path, request: Request, encoding: str) -> Iterator[Rows]:
    if path.suffix.lower() in workbook.SUFFIXES:
        yield from workbook.read_sheets(path, request.sheets, request.headers)
    elif request.is_click_log:
        yield click_log.read_rows(delimited.read_lines(path, encoding))
    else:
        yield delimited.read_rows(path, encoding, delimited.find_separator(path, encoding, request.headers))


def copy_rows(rows: Rows, request: Request, source: Path, copy: Path) -> int:
    """Write the rows below the header as Parquet. Returns the header's row number, 0 where there is none."""
    head = list(islice(rows, SEARCHED_ROWS))
    if not any(map(any, head)):
        raise InputError(f"{source} is empty. Point endcap_{request.name} at data, or unset it.")
    if request.has_header:
        header_row = 1 + max(range(len(head)), key=lambda index: header_fit(head[index], request.headers))
        names = column_names(head[header_row - 1], request.headers)
    else:
        header_row, names = 0, column_names([""] * max(map(len, head)), [])

    # Other columns, such as names and addresses, keep only their header, for error messages.
    wanted = set(map(header_key, request.headers))
    is_kept = {name: request.keeps_every_column or header_key(name) in wanted for name in names}
    write_rows(fitted_rows(chain(head[header_row:], rows), len(names), header_row, source), is_kept, copy)
    return header_row


def write_rows(rows: Rows, is_kept: Mapping[str, bool], copy: Path) -> None:
    schema, width = pa.schema(dict.fromkeys(is_kept, pa.string())), len(is_kept)
    with pq.ParquetWriter(copy, schema) as writer:
        while cells := list(chain.from_iterable(islice(rows, 1 + BATCH_CELLS // width))):
            blank = pa.nulls(len(cells) // width, pa.string())
            columns = [cells[index::width] if keep else blank for index, keep in enumerate(is_kept.values())]
            writer.write_table(pa.table(columns, schema=schema))


def fitted_rows(rows: Rows, width: int, header_row: int, source: Path) -> Rows:
    """Rows as wide as the header. A short one is padded; a long one has shifted its values, so it is an error."""
    for number, row in enumerate(rows, start=header_row + 1):
        if len(row) == width:
            yield row
        elif any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"row {number} of {source} has {len(row)} values under {width} headers. "
                "Put quotes around any value that holds the separator."
            )
        elif row:
            yield (row + [""] * width)[:width]
