"""Products that have left the shelf, and why. Only a true delisting shows how much demand walks away."""

from typing import NamedTuple

import numpy as np

from endcap.decision_tree.matrices import group_sums, ratio
from endcap.decision_tree.review.history import QUARTER, YEAR, History
from endcap.decision_tree.review.patterns import is_new

MIN_WEEKS_GONE = 8
MIN_MISSED_SALES = 30  # at its earlier rate; fewer could be a slow seller's quiet spell
HANDOVER_WEEKS = 8  # a successor's first sale is this close to the leaver's last
SUCCESSOR_SHARE = 0.25  # and it sells at least this share of what the leaver did
SEASON_WEEKS = 26  # a line that came and went in less was a season's
SEASON_FALL = 0.7  # so was one whose like products fell below this share of their sales


class Departures(NamedTuple):
    left_as: np.ndarray  # delisted, replaced or season_ended; None for a product that has not left
    successor: np.ndarray  # a product, or -1


def departures(history: History, kinds: np.ndarray, families: np.ndarray) -> Departures:
    """`kinds` number the groups of like products, and `families` those of one kind and one maker."""
    first, last = history.first_week, history.last_week
    closing_rate = history.total(history.buyers * (history.week < last[history.product] + QUARTER)) / QUARTER
    gone = np.minimum(last, YEAR)
    has_left = (first - last >= QUARTER) & (last >= MIN_WEEKS_GONE) & (closing_rate * gone >= MIN_MISSED_SALES)
    came_later = is_new(history)
    opening_rate = history.total(history.buyers * (history.week > first[history.product] - QUARTER))
    opening_rate = ratio(opening_rate, np.minimum(first + 1, QUARTER))
    newcomers, was_brief = np.flatnonzero(came_later), came_later & (first - last < SEASON_WEEKS)

    found = Departures(np.full(history.product_count, None), np.full(history.product_count, -1))
    for week in np.unique(last[has_left]):
        leavers = np.flatnonzero(has_left & (last == week))
        is_seasons_end = was_brief | _fell_with_season(history, kinds, has_left, week)
        found.left_as[leavers] = np.where(is_seasons_end[leavers], "season_ended", "delisted")
        timely = newcomers[abs(first[newcomers] - week) <= HANDOVER_WEEKS]
        for leaver in leavers:
            heirs = timely[families[timely] == families[leaver]]
            if len(heirs) and opening_rate[heirs].max() >= SUCCESSOR_SHARE * closing_rate[leaver]:
                found.left_as[leaver], found.successor[leaver] = "replaced", heirs[opening_rate[heirs].argmax()]
    return found


def _fell_with_season(history: History, kinds: np.ndarray, has_left: np.ndarray, week: int) -> np.ndarray:
    """Whether the rest of a product's kind fell after that week, or the product itself stopped a year before too."""

    def around(week: int) -> tuple[np.ndarray, np.ndarray]:
        return history.rate(history.buyers, week, week + QUARTER), history.rate(history.buyers, week - QUARTER, week)

    kind_before, kind_after = (group_sums(kinds, rate * ~has_left) for rate in around(week))
    last_year_before, last_year_after = around(week + YEAR)
    return (kind_after < SEASON_FALL * kind_before) | (last_year_after < last_year_before / 4)
