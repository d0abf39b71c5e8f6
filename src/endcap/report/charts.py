"""Describes charts as plain data. assets/charts.js lays them out for the width of the screen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from types import SimpleNamespace as Row
from typing import Any, Literal

from endcap.report.marts import column

# Okabe and Ito's colour-blind-safe set, less its yellow, which is faint on white.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
GREY = "#8a939e"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)

Drawing = dict[str, Any]
Mark = Literal["bar", "dot", "ring", "line", "dashed", "joined"]


@dataclass
class Axis:
    title: str
    unit: Literal["number", "share", "date"] = "number"
    is_log: bool = False
    reference: float | None = None  # a line at the value that means no effect


@dataclass
class Series:
    name: str
    values: Sequence[float | None]
    mark: Mark
    colour: str = BLUE
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()
    at: Sequence[Any] = ()  # the x values, in a plot

    @classmethod
    def of(
        cls, name: str, rows: Sequence[Row], value: str, mark: Mark, colour: str = BLUE, interval: Sequence[str] = ()
    ) -> "Series":
        """From the named columns of some rows."""
        return cls(name, column(rows, value), mark, colour, *(column(rows, end) for end in interval))


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def rows(labels: Sequence[str], axis: Axis, *series: Series) -> Drawing:
    """A labelled row for each value: bars, or a forest plot."""
    return {"kind": "rows", "labels": labels, "x": vars(axis), "series": _drawn(series)}


def comparison(labels: Sequence[str], axis: Axis, bars: Series, is_chosen: Sequence[bool]) -> Drawing:
    """Bars in grey, but for the chosen ones."""
    return rows(labels, axis, bars) | {"muted": [not each for each in is_chosen]}


def plot(x: Axis, y: Axis, *series: Series) -> Drawing:
    return {"kind": "plot", "x": vars(x), "y": vars(y), "series": _drawn(series)}


def _drawn(series: Sequence[Series]) -> list[dict[str, Any]]:
    return [
        vars(each) | {name: [short(value) for value in getattr(each, name)] for name in ("values", "low", "high", "at")}
        for each in series
        if any(value is not None for value in each.values)
    ]


def short(value: Any) -> Any:
    """Fewer digits make a smaller file, and hide the last bits of a sum."""
    if isinstance(value, date):
        return value.isoformat()
    if not isinstance(value, float):
        return value
    return float(f"{value:.6g}") if math.isfinite(value) else None
