"""Writes the rows below a file's header as Parquet, a batch at a time."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from endcap.errors import InputError
from endcap.inputs.files import basket_rows, click_log, delimited, workbook
from endcap.inputs.files.header import SEARCHED_ROWS, column_names, header_fit
from endcap.inputs.headers import header_key, wanted_keys
from endcap.inputs.layout import Layout, Reader

BATCH_CELLS = 300_000

Rows = Iterator[list[str]]


def copy_tables(path: Path, layout: Layout, reader: Reader) -> Iterator[tuple[Path, list[str]]]:
    """A copy of each table in the file, and its headers. A workbook or a zip may hold several."""
    wanted = wanted_keys(layout, reader.vocabulary)
    for rows in _tables_in(path, layout.name, wanted, reader):
        copy = reader.new_file()
        if layout.name == "transactions" and "basket_rows" in reader.settings["presets"]:
            rows = basket_rows.read_rows(rows, copy.stem)

        head = list(islice(rows, SEARCHED_ROWS))
        if not any(map(any, head)):
            raise InputError(f"{path} is empty. Point endcap_{layout.name} at data, or unset it.")
        if layout.has_header:
            header_row = 1 + max(range(len(head)), key=lambda index: header_fit(head[index], wanted))
            names = column_names(head[header_row - 1])
        else:
            header_row, names = 0, column_names([""] * max(map(len, head)))

        # Other columns, such as names and addresses, keep only their header, for messages.
        keeps_all = layout.keeps_every_column or not layout.has_header
        is_kept = {name: keeps_all or header_key(name) in wanted for name in names}
        _write(_fitted(chain(head[header_row:], rows), len(names), header_row, path), is_kept, copy)
        yield copy, names


def _tables_in(path: Path, input_name: str, wanted: set[str], reader: Reader) -> Iterator[Rows]:
    if path.suffix.lower() in workbook.SUFFIXES:
        sheets = reader.settings["sheets"].get(input_name, [])
        yield from workbook.read_sheets(path, list(map(str, sheets if isinstance(sheets, list) else [sheets])), wanted)
        return
    is_click_log = input_name == "events" and "click_log" in reader.settings["presets"]
    for file in delimited.text_files(path, reader.settings["encoding"]):
        yield click_log.read_rows(file.lines()) if is_click_log else file.rows(wanted)


def _write(rows: Rows, is_kept: Mapping[str, bool], copy: Path) -> None:
    import pyarrow as pa  # slow to import, and Parquet inputs do without it
    import pyarrow.parquet as pq

    schema, width = pa.schema(dict.fromkeys(is_kept, pa.string())), len(is_kept)
    with pq.ParquetWriter(copy, schema) as writer:
        while cells := list(chain.from_iterable(islice(rows, 1 + BATCH_CELLS // width))):
            blank = pa.nulls(len(cells) // width, pa.string())
            columns = [cells[index::width] if keep else blank for index, keep in enumerate(is_kept.values())]
            writer.write_table(pa.table(columns, schema=schema))


def _fitted(rows: Rows, width: int, header_row: int, source: Path) -> Rows:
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
