"""Small vectorised draws and calendar sums. Days count from the first day, and times are seconds from its start."""

from datetime import date

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from endcap.demo import truth

DAY = 86_400
_HOUR_WEIGHTS = (2, 4, 6, 7, 8, 7, 6, 6, 7, 9, 9, 7, 4, 2)  # from 8:00 to 22:00


def pick(rng: Generator, weights: ArrayLike, size: int) -> np.ndarray:
    """Draw indices in proportion to the weights."""
    return pick_by_row(rng, np.atleast_2d(weights), np.zeros(size, dtype=np.int32))


def pick_by_row(rng: Generator, weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each of `rows`, draw a column in proportion to that row of the weights."""
    cumulative = weights.cumsum(axis=1)
    # Row r takes up the interval from r to r + 1, so one search serves all rows.
    edges = cumulative / cumulative[:, -1:] + np.arange(len(weights))[:, None]
    cells = np.searchsorted(edges.ravel(), rows + rng.random(len(rows)) * (1 - 1e-9), side="right")
    return (cells % weights.shape[1]).astype(np.int32)


def owners(counts: np.ndarray) -> np.ndarray:
    """Repeat each index by its count: [2, 0, 1] gives [0, 0, 2]."""
    return np.repeat(np.arange(len(counts), dtype=np.int32), counts)


def place_in_run(values: np.ndarray) -> np.ndarray:
    """Number the members of each run of a sorted array from 0: [4, 4, 7] gives [0, 1, 0]."""
    return np.arange(len(values)) - np.searchsorted(values, values)


def times_on(rng: Generator, days: np.ndarray) -> np.ndarray:
    """A moment in opening hours on each day."""
    hours = 8 + pick(rng, _HOUR_WEIGHTS, len(days))
    return days.astype(np.int64) * DAY + hours * 3600 + rng.integers(3600, size=len(days))


def day_number(day: date) -> int:
    return (day - truth.FIRST_DAY).days


def month_starts(days: int) -> np.ndarray:
    """The first day of each month that the span touches, and of the month after."""
    first = np.datetime64(truth.FIRST_DAY, "D")
    months = np.arange(first.astype("datetime64[M]"), (first + days - 1).astype("datetime64[M]") + 2)
    return (months.astype("datetime64[D]") - first).astype(np.int64)
