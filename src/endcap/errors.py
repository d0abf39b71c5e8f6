from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb


class InputError(Exception):
    """A fault that the user can mend. The message names the cause and the remedy."""

    def __str__(self) -> str:
        return f"endcap: {self.args[0]}"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A full disk's own error names no file, and a private one's name would mean nothing to the user."""
    try:
        yield
    except (OSError, duckdb.IOException) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None
