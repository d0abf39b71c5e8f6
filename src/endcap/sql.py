"""Writes users' text into DuckDB's SQL, where it stays text."""

import re
from collections.abc import Iterable
from pathlib import Path

FORMULA_START = r"^([\s]*[=+\-@]|[\t\r])"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_list(paths: Iterable[str | Path]) -> str:
    """For DuckDB's readers, which would take a [ or a * in a file's name for a pattern."""
    return "[" + literals(re.sub(r"([*?[])", r"[\1]", str(path)) for path in paths) + "]"


def matches(text: str, pattern: str) -> str:
    return f"regexp_matches({text}, {literal(pattern)})"


def as_cell(text: str, start: str = FORMULA_START) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return rf"regexp_replace({text}, {literal(start)}, '''\0')"
