"""What a section is made of. Every string here is plain text; the templates and scripts escape it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Heading:
    text: str


@dataclass
class Prose:
    text: str
    is_warning: bool = False


@dataclass
class Facts:
    """Large figures, each under its label."""

    figures: dict[str, str]


@dataclass
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1  # those after them hold numbers
    is_wide: bool = False


@dataclass
class Checklist(Table):
    """Products to tick in and out, above a running total of their loss. Those above the line start ticked."""

    losses: Sequence[tuple[float, float]] = ()  # of each row: alone, and after those above it
    line: int = 0  # the rows above it
    unit: str = ""


@dataclass
class Chart:
    title: str
    drawing: dict[str, Any]  # from charts.py
    note: str = ""
    is_wide: bool = False


@dataclass
class Picker:
    """Shows one of several lists of blocks."""

    label: str
    views: Sequence[tuple[str, Sequence["Block"]]]
    note: str = ""
    prints_alone: bool = False


@dataclass
class Lookup:
    """A picker over many small bar charts of shares. Each name is stored once, which keeps the file small."""

    label: str
    title: str  # the chosen name follows it
    axis: str
    note: str = ""
    set_apart: Sequence[str] = ()  # the names of bars to draw in grey
    names: dict[str, int] = field(default_factory=dict)
    options: list[tuple[str, list[tuple[int, float, str]]]] = field(default_factory=list)

    def add(self, name: str, bars: Sequence[tuple[str, float, str]]) -> None:
        """A bar is a name, a share and a remark."""
        numbered = [(self.names.setdefault(bar, len(self.names)), round(share, 4), text) for bar, share, text in bars]
        self.options.append((name, numbered))


Block = Heading | Prose | Facts | Table | Chart | Picker | Lookup


@dataclass
class Section:
    finding: str  # for the first screen: what to do, and what it is worth
    blocks: Sequence[Block] = ()
    where: str = ""  # the table or command that gives the list
    accuracy: str = ""  # how the advice did on later data


def pick(label: str, views: Sequence[tuple[str, Sequence[Block]]], note: str = "") -> list[Block]:
    """A picker, unless there is nothing to choose between."""
    return [Picker(label, views, note)] if len(views) > 1 else [block for _, blocks in views for block in blocks]
