"""CSV and its relatives, gzipped or not."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import pyarrow as pa

from endcap.errors import InputError
from endcap.files.header import SEARCHED_ROWS, header_fit

SEPARATORS = ",;\t|"


def open_text(path: Path, encoding: str) -> io.TextIOWrapper:
    stream = pa.input_stream(path, compression="gzip" if path.suffix.lower() == ".gz" else None)
    return io.TextIOWrapper(stream, encoding, newline="")


def read_rows(path: Path, encoding: str, wanted: Sequence[str]) -> Iterator[list[str]]:
    """The file's rows, split on the separator under which one of the first looks most like the header."""
    with open_text(path, encoding) as file:
        head = list(islice(file, SEARCHED_ROWS))

    def best_fit(separator: str) -> tuple[int, int]:
        return max((header_fit(row, wanted) for row in csv.reader(head, delimiter=separator)), default=(0, 0))

    with open_text(path, encoding) as file:
        rows = csv.reader(file, delimiter=max(SEPARATORS, key=best_fit), skipinitialspace=True, strict=True)
        try:
            yield from rows
        except csv.Error as error:
            raise InputError(f"{path} has a broken quote at or before line {rows.line_num} ({error}).") from None
