"""CSV and its relatives: plain, gzipped or zipped."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from endcap.errors import InputError
from endcap.inputs.files.header import SEARCHED_ROWS, best_fit

SEPARATORS = ",;\t|"
LONGEST_LINE = 2_000_000


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str
    member: str | None = None  # of a zip

    def __str__(self) -> str:
        return f"{self.member} in {self.path}" if self.member else str(self.path)

    def lines(self) -> Iterator[str]:
        try:
            with self._open() as file:
                line = file.readline(LONGEST_LINE).removeprefix("\ufeff")
                if "\0" in line:
                    raise InputError(
                        f"{self} is not {self.encoding} text. "
                        "Set endcap_encoding, such as utf-16-le, or save it as CSV."
                    )
                while len(line) < LONGEST_LINE - 1:
                    yield line
                    if not (line := file.readline(LONGEST_LINE)):
                        return
            raise InputError(f"{self} has a line of {LONGEST_LINE:,} characters or more. If it is JSON, name it .json.")
        except (UnicodeError, LookupError) as error:
            raise InputError(
                f"{self} cannot be read as {self.encoding} ({error}). "
                "Set endcap_encoding to the file's encoding, such as cp1252 or utf-16."
            ) from None
        except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
            raise _damaged(self, error) from None

    def rows(self, wanted: set[str]) -> Iterator[list[str]]:
        """Split at the separator under which one of the first lines looks most like the header."""
        head = list(islice(self.lines(), SEARCHED_ROWS))
        separator = max(SEPARATORS, key=lambda mark: best_fit((line.split(mark) for line in head), wanted))
        csv.field_size_limit(LONGEST_LINE)
        if separator == "\t" and self._has_bare_quotes():
            yield from (
                list(map(_unquoted, row)) for row in csv.reader(self.lines(), delimiter="\t", quoting=csv.QUOTE_NONE)
            )
            return
        rows = csv.reader(self.lines(), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield from rows
        except csv.Error as error:
            raise InputError(
                f"{self} has a broken quote at or before line {rows.line_num} ({error}). "
                'A value that starts with " must end with one, and write any " inside it twice.'
            ) from None

    def _has_bare_quotes(self) -> bool:
        """Many programs write tab-separated text with no quoting at all. Read as quoted, it breaks or swallows tabs."""
        if not any('"' in line for line in self.lines()):
            return False
        try:
            return any("\t" in cell for row in csv.reader(self.lines(), delimiter="\t", strict=True) for cell in row)
        except csv.Error:
            return True

    def _open(self) -> IO[str]:
        if self.member:
            return io.TextIOWrapper(zipfile.ZipFile(self.path).open(self.member), self.encoding, newline="")
        opener = gzip.open if self.path.suffix.lower() == ".gz" else open
        return opener(self.path, "rt", encoding=self.encoding, newline="")


def text_files(path: Path, encoding: str) -> list[TextFile]:
    """The file itself, or those in a zip."""
    if path.suffix.lower() != ".zip":
        return [TextFile(path, encoding)]
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in sorted(archive.namelist()) if not Path(name).name.startswith(".")]
    except (OSError, zipfile.BadZipFile) as error:
        raise _damaged(path, error) from None
    tables = [name for name in names if name.lower().endswith((".csv", ".tsv"))]
    if not (tables := tables or [name for name in names if name.lower().endswith(".txt")]):
        raise InputError(f"{path} holds no .csv, .tsv or .txt file. Unzip it, and point at what it holds.")
    return [TextFile(path, encoding, name) for name in tables]


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _damaged(file: TextFile | Path, error: Exception) -> InputError:
    return InputError(f"{file} cannot be read ({error}). Point at a whole file, or a glob of files.")
