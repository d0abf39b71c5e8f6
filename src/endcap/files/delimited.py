"""CSV and its relatives, gzipped or not."""

import csv
import glob
import gzip
import io
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import duckdb

from endcap.errors import InputError
from endcap.files.header import SEARCHED_ROWS, best_fit

SEPARATORS = ",;\t|"
LONGEST_LINE = 2_000_000
DAMAGED = (OSError, EOFError, zlib.error)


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
    except DAMAGED as error:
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


def copy_regular_file(path: Path, separator: str, has_header: bool, is_kept: Mapping[str, bool], copy: Path) -> bool:
    """Copy UTF-8 text in DuckDB, which is far quicker. False at an irregular row, which is left to `read_rows`."""
    columns = [
        # DuckDB would keep the quotes of a value that follows spaces.
        duckdb.SQLExpression(f"""if(#{number} like ' %"%', error('padded'), #{number})""" if keep else "null::varchar")
        for number, keep in enumerate(is_kept.values(), start=1)
    ]
    with duckdb.connect(config={"preserve_insertion_order": False, "threads": 4}) as connection:
        try:
            if path.suffix.lower() == ".gz":  # DuckDB ignores the checksum
                with gzip.open(path) as file:
                    file.seek(0, io.SEEK_END)
            rows = connection.read_csv(
                glob.escape(str(path)),
                header=has_header,
                sep=separator,
                columns={f"column_{index}": "varchar" for index in range(len(columns))},
                quotechar='"',
                escapechar='"',
                auto_detect=False,
                strict_mode=True,
                hive_partitioning=False,
            )
            named = (column.alias(name) for column, name in zip(columns, is_kept, strict=True))
            rows.select(*named).to_parquet(str(copy))
        except (duckdb.Error, *DAMAGED):
            return False
    return True
