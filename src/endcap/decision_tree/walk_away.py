"""Fit the share of demand that walks away, on items that really left the shelf.

Take customers who bought equally often in the category before an item left. Those who bought more of that item should
buy less in the category afterwards, by the walk-away share of what they would have gone on buying of it. The items that
stayed show how much that would have been, which also allows for the fading of any habit.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from endcap.decision_tree.trips import Trips

MIN_DAYS_ON_SALE = 84
MIN_DAYS_GONE = 56
MIN_MISSED_SALES = 30  # at its earlier rate; fewer could be a slow seller's quiet spell
WINDOW_DAYS = 182
SAME_REVIEW_DAYS = 28  # items that left this close together are one event
MAX_STANDARD_ERROR = 0.1
MIN_ITEMS = 3


class Exits(NamedTuple):
    """Sums that add up over trees. The walk-away share is lost / at_stake."""

    item_count: int = 0
    lost: float = 0.0
    at_stake: float = 0.0
    lost_variance: float = 0.0

    @property
    def share(self) -> float:
        return min(max(self.lost / self.at_stake, 0.01), 0.99)

    @property
    def standard_error(self) -> float:
        return self.lost_variance**0.5 / self.at_stake

    @property
    def is_enough(self) -> bool:
        return self.item_count >= MIN_ITEMS and self.at_stake > 0 and 0 < self.standard_error <= MAX_STANDARD_ERROR


def pooled(exits: Iterable[Exits]) -> Exits:
    return Exits(*(sum(column) for column in zip(Exits(), *exits, strict=True)))


def measure_exits(trips: Trips) -> Exits:
    customer_count = len(trips.customer_starts) - 1
    item_count, at_stake, lost = 0, 0.0, np.zeros(customer_count)
    for day, leavers, stayers in _events(trips):
        is_before = (trips.day <= day) & (trips.day > day - WINDOW_DAYS)
        is_after = (trips.day > day) & (trips.day <= day + WINDOW_DAYS)
        before, after = _purchases(trips, is_before), _purchases(trips, is_after)
        regulars = np.flatnonzero(before.sum(axis=1) >= 2)
        shortfalls, stake = _measure_event(before[regulars], after[regulars], leavers, stayers)
        item_count += int(leavers.sum())
        lost[regulars] += shortfalls
        at_stake += stake
    return Exits(item_count, float(lost.sum()), at_stake, float(lost @ lost))


def _events(trips: Trips) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """The last day on sale of each group of items that left, which items those are, and which stayed throughout."""
    if not len(trips.day):
        return
    end = trips.day.max()
    first, last = np.full(trips.item_count, end), np.full(trips.item_count, trips.day.min())
    np.minimum.at(first, trips.item, trips.day)
    np.maximum.at(last, trips.item, trips.day)
    late_sales = np.bincount(trips.item[trips.day > last[trips.item] - MIN_DAYS_ON_SALE], minlength=trips.item_count)
    has_left = (last - first >= MIN_DAYS_ON_SALE) & (end - last >= MIN_DAYS_GONE)
    has_left &= late_sales * (end - last) / MIN_DAYS_ON_SALE >= MIN_MISSED_SALES
    while has_left.any():
        leavers = has_left & (last <= last[has_left].min() + SAME_REVIEW_DAYS)
        day = int(last[leavers].max())
        yield day, leavers, (first <= day - MIN_DAYS_ON_SALE) & (last > min(day + WINDOW_DAYS, end) - SAME_REVIEW_DAYS)
        has_left &= ~leavers


def _purchases(trips: Trips, keep: np.ndarray) -> sparse.csr_array:
    cells = (trips.customer_index[keep], trips.item[keep])
    return sparse.csr_array((np.ones(keep.sum()), cells), shape=(len(trips.customer_starts) - 1, trips.item_count))


def _measure_event(
    before: sparse.csr_array, after: sparse.csr_array, leavers: np.ndarray, stayers: np.ndarray
) -> tuple[np.ndarray, float]:
    """Each customer's part of the covariation of habit with lost purchases, and that covariation had all walked away."""
    visits = before.sum(axis=1)
    stayed_before, stayed_after = before.sum(axis=0) @ stayers, after.sum(axis=0) @ stayers
    if not (stayed_before and stayed_after):
        return np.zeros(len(visits)), 0.0
    peers = np.unique(visits, return_inverse=True)[1]
    weight = 1 / visits  # heavy buyers' counts vary most
    peer_sums = sparse.csr_array((np.sqrt(weight / np.bincount(peers)[peers]), (peers, np.arange(len(peers)))))

    def covariation(first: sparse.csr_array, second: sparse.csr_array) -> np.ndarray:
        return (first * second).T @ weight - ((peer_sums @ first) * (peer_sums @ second)).sum(axis=0)

    def spread_of_habit(counts: sparse.csr_array) -> np.ndarray:
        """The variation among peers, less what equal tastes would show by chance."""
        chance = counts.T @ (weight * visits / (visits - 1)) - (counts * counts).T @ (weight / (visits - 1))
        return covariation(counts, counts) - chance

    spread = spread_of_habit(before) @ stayers
    if spread <= 0:
        return np.zeros(len(visits)), 0.0
    growth = (stayed_after / after.sum()) / (stayed_before / before.sum())  # what the leavers' demand added to them
    persistence = covariation(before, after) @ stayers / spread / growth

    habit = before @ leavers
    shortfalls = -weight * _from_peer_mean(habit, peers) * _from_peer_mean(after.sum(axis=1), peers)
    return shortfalls, float(persistence * spread_of_habit(sparse.csr_array(habit[:, None]))[0])


def _from_peer_mean(values: np.ndarray, peers: np.ndarray) -> np.ndarray:
    return values - (np.bincount(peers, values) / np.bincount(peers))[peers]
