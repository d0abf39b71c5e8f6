"""CSV and its relatives, gzipped or not."""

import csv
import gzip
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from endcap.errors import InputError
from endcap.files.header import SEARCHED_ROWS, best_fit

SEPARATORS = ",;\t|"


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding, newline="") as file:
            yield file.readline().removeprefix("\ufeff")
            yield from file
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path} cannot be read as {encoding} ({error}). "
            "Set endcap_encoding to the file's encoding, such as cp1252 or utf-16."
        ) from None
    except (OSError, EOFError) as error:
        raise InputError(f"{path} cannot be read ({error}). Point at a whole file, or a glob of files.") from None


def read_rows(path: Path, encoding: str, wanted: Sequence[str]) -> Iterator[list[str]]:
    """The file's rows, split on the separator under which one of the first looks most like the header."""
    lines = read_lines(path, encoding)
    head = list(islice(lines, SEARCHED_ROWS))
    if "\0" in head[0]:
        raise InputError(f"{path} is not {encoding} text. Set endcap_encoding, such as utf-16-le, or save it as CSV.")

    separator = max(SEPARATORS, key=lambda mark: best_fit((line.split(mark) for line in head), wanted))
    rows = csv.reader(chain(head, lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from rows
    except csv.Error as error:
        raise InputError(
            f"{path} has a broken quote at or before line {rows.line_num} ({error}). "
            'A value that starts with " must end with one, and write any " inside it twice.'
        ) from None
