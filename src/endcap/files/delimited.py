"""CSV and its relatives, gzipped or not."""

import csv
import gzip
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from endcap.errors import InputError
from endcap.files.header import SEARCHED_ROWS, best_fit

SEPARATORS = ",;\t|"
LONGEST_LINE = 2_000_000


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding, newline="") as file:
            line = file.readline(LONGEST_LINE).removeprefix("\ufeff")
            if "\0" in line:
                raise InputError(
                    f"{path} is not {encoding} text. Set endcap_encoding, such as utf-16-le, or save it as CSV."
                )
            while len(line) < LONGEST_LINE - 1:
                yield line
                if not (line := file.readline(LONGEST_LINE)):
                    return
        raise InputError(f"{path} has a line of {LONGEST_LINE:,} characters or more. If it is JSON, name it .json.")
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path} cannot be read as {encoding} ({error}). "
            "Set endcap_encoding to the file's encoding, such as cp1252 or utf-16."
        ) from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be read ({error}). Point at a whole file, or a glob of files.") from None


def find_separator(path: Path, encoding: str, wanted: Sequence[str]) -> str:
    """The one under which one of the first lines looks most like the header."""
    head = list(islice(read_lines(path, encoding), SEARCHED_ROWS))
    return max(SEPARATORS, key=lambda mark: best_fit((line.split(mark) for line in head), wanted))


def read_rows(path: Path, encoding: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(LONGEST_LINE)
    rows = csv.reader(read_lines(path, encoding), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from rows
    except csv.Error as error:
        raise InputError(
            f"{path} has a broken quote at or before line {rows.line_num} ({error}). "
            'A value that starts with " must end with one, and write any " inside it twice.'
        ) from None
