"""Fit the share of demand that walks away, on items that really left the shelf.

Two readings are pooled by their precision. Across customers: among people who bought equally often in the category,
those who bought more of the item should buy less afterwards. Over time: the category should lose ground against the
rest of the shop, which says little where it swings with the seasons, and then counts for little.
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
BLOCK_DAYS = 28
MAX_STANDARD_ERROR = 0.1
MIN_ITEMS = 3


class Exits(NamedTuple):
    """Evidence that adds up over readings and trees: the sum of precisions, and of precision x estimate."""

    item_count: int = 0
    precision: float = 0.0
    weighted_share: float = 0.0

    @property
    def share(self) -> float:
        return min(max(self.weighted_share / self.precision, 0.01), 0.99)

    @property
    def standard_error(self) -> float:
        return self.precision**-0.5

    @property
    def is_enough(self) -> bool:
        return self.item_count >= MIN_ITEMS and self.precision >= MAX_STANDARD_ERROR**-2


def pooled(exits: Iterable[Exits]) -> Exits:
    return Exits(*(sum(column) for column in zip(Exits(), *exits, strict=True)))


def measure_exits(trips: Trips, shop_days: np.ndarray, shop_lines: np.ndarray) -> Exits:
    """`shop_lines` counts the lines of all categories, this one included, on each of `shop_days`."""
    readings = []
    at_stake, lost = 0.0, np.zeros(trips.customer_count)
    for day, leavers, stayers in _events(trips):
        is_before = (trips.day <= day) & (trips.day > day - WINDOW_DAYS)
        is_after = (trips.day > day) & (trips.day <= day + WINDOW_DAYS)
        before, after = _purchases(trips, is_before), _purchases(trips, is_after)
        regulars = np.flatnonzero(before.sum(axis=1) >= 2)
        shortfalls, stake = _across_customers(before[regulars], after[regulars], leavers, stayers)
        lost[regulars] += shortfalls
        at_stake += stake
        readings += [Exits(int(leavers.sum())), _over_time(trips, day, leavers, shop_days, shop_lines)]
    return pooled([*readings, _reading(lost.sum(), at_stake, float(lost @ lost))])


def _reading(lost: float, at_stake: float, variance: float) -> Exits:
    return Exits(0, at_stake**2 / variance, lost * at_stake / variance) if min(at_stake, variance) > 0 else Exits()


def _over_time(trips: Trips, day: int, leavers: np.ndarray, shop_days: np.ndarray, shop_lines: np.ndarray) -> Exits:
    """Compare the category's lines per line of the rest of the shop, in blocks of four weeks around `day`."""
    side = WINDOW_DAYS // BLOCK_DAYS
    edges = day + 0.5 + BLOCK_DAYS * np.arange(-side, side + 1)
    own = np.histogram(trips.day, edges)[0]
    others = np.histogram(shop_days, edges, weights=shop_lines)[0] - own
    is_whole = (edges[:-1] >= shop_days.min() - 1) & (edges[1:] <= shop_days.max() + 1) & (others > 0) & (own > 0)
    is_before = np.arange(2 * side) < side
    before, after = is_whole & is_before, is_whole & ~is_before
    if min(before.sum(), after.sum()) < 2:
        return Exits()

    rates = own / np.maximum(others, 1)
    swing = np.r_[rates[before] - rates[before].mean(), rates[after] - rates[after].mean()]
    by_chance = np.mean((rates * (1 + rates) / np.maximum(others, 1))[is_whole])
    lasting = max(swing @ swing / (len(swing) - 2) - by_chance, 0)  # a season does not average out over blocks
    variance = by_chance * (1 / before.sum() + 1 / after.sum()) + 2 * lasting
    leaving = np.histogram(trips.day[leavers[trips.item]], edges)[0]
    return _reading(rates[before].mean() - rates[after].mean(), np.mean(leaving[before] / others[before]), variance)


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
    return sparse.csr_array((np.ones(keep.sum()), cells), shape=(trips.customer_count, trips.item_count))


def _across_customers(
    before: sparse.csr_array, after: sparse.csr_array, leavers: np.ndarray, stayers: np.ndarray
) -> tuple[np.ndarray, float]:
    """Each customer's part of the covariation of habit with lost purchases, and its sum had all walked away.

    The items that stayed show how much of a habit would have lasted.
    """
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
