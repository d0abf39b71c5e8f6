"""Patterns that make a product's recent sales a poor guide: a launch, an absence or a season. Each needs evidence."""

from typing import NamedTuple

import numpy as np

from endcap.decision_tree.matrices import ratio
from endcap.decision_tree.review.history import QUARTER, YEAR, History, span_sums

BY_CHANCE = 0.002  # a pattern counts where steady sales would show it less often than this
OPEN_TRAFFIC = 0.2  # in a week with less trade, no product is missed
GAP_WEEKS = (3, 8)  # the shortest gap, and the most of one that counts as evidence
STEADY_WEEKS = 8  # with a sale, in the quarter before a gap
BLOCK_WEEKS = 4
SEASON_RATIO = 3
MIN_SEASON_BUYERS = 15  # in the two best blocks


class Gaps(NamedTuple):
    """For each product, the weeks from `start` to just before `stop`. Both are 0 where it has no gap."""

    start: np.ndarray
    stop: np.ndarray


def is_new(history: History) -> np.ndarray:
    """Whether it came after the history began: at its later pace, it would have sold sooner."""
    share_of_trade = ratio(span_sums(history.traffic, 0, history.first_week + 1), history.traffic.sum())
    later_sales = history.total(np.sqrt(history.buyers)) - 1  # the root, as a week's buyers may share one cause
    return share_of_trade ** np.maximum(later_sales, 0) < BY_CHANCE


def absences(history: History) -> Gaps:
    """Where a steady seller stopped short, for a run of weeks that reaches into the last quarter.

    The chance of the run comes from the quarter before it, so a product that fades away is never absent.
    """
    is_latest = np.diff(history.product, prepend=-1) != 0
    start, stop = np.where(is_latest, 0, np.roll(history.week, 1) + 1), history.week
    missed = span_sums(history.traffic > OPEN_TRAFFIC, start, stop)
    last = np.flatnonzero((start < QUARTER) & (missed >= GAP_WEEKS[0]))  # the entries of the last sales before gaps

    place = history.product * (history.week_count + QUARTER) + history.week
    selling_weeks = np.searchsorted(place, place[last] + QUARTER) - last - 1
    chance = (1 - selling_weeks / (QUARTER + 1)) ** np.minimum(missed[last], GAP_WEEKS[1])
    found = last[(chance < BY_CHANCE) & (selling_weeks >= STEADY_WEEKS)]
    found = found[np.argsort(missed[found], kind="stable")]  # a product's longest is written last
    gaps = Gaps(*np.zeros((2, history.product_count), dtype=int))
    gaps.start[history.product[found]], gaps.stop[history.product[found]] = start[found], stop[found]
    return gaps


def is_out_of_season(history: History) -> np.ndarray:
    """Whether a spell of the last year sold several times as much as both the usual block and the latest two.

    With more than a year it must have been as quiet a year ago, or else it has simply faded.
    """
    starts = range(0, min(history.week_count, YEAR) - BLOCK_WEEKS + 1, BLOCK_WEEKS)
    if len(starts) * BLOCK_WEEKS <= QUARTER:
        return np.zeros(history.product_count, dtype=bool)
    blocks = np.column_stack([history.rate(history.buyers, start, start + BLOCK_WEEKS) for start in starts])
    spells = (blocks[:, 1:] + blocks[:, :-1]) / 2
    quiet = [np.median(blocks, axis=1), spells[:, 0], history.rate(history.buyers, YEAR, YEAR + 2 * BLOCK_WEEKS)]
    peak = spells.max(axis=1)
    return (peak * 2 * BLOCK_WEEKS >= MIN_SEASON_BUYERS) & (peak >= SEASON_RATIO * np.max(quiet, axis=0))
