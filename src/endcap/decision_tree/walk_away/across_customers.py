"""Among peers, who bought equally often in the category, those who bought more of the leavers should then buy less.

A customer's habit is their purchases of the leavers. Had all that demand walked away, later purchases would fall by one
for each purchase of lasting habit. So what is lost is minus the covariation of habit with later purchases, and what was
at stake is the variation in habit, less the part that is chance, times the share of a habit that lasts.
"""

from typing import TypeAlias

import numpy as np
from scipy import sparse

from endcap.decision_tree.trips import Trips
from endcap.decision_tree.walk_away.delistings import WINDOW_DAYS, Delisting

Counts: TypeAlias = sparse.csr_array  # customers by items


class Peers:
    """Weighted sums of squares and products about the peers' means. A customer weighs one over their purchases."""

    def __init__(self, purchases: np.ndarray) -> None:
        self.purchases, self.weight = purchases, 1 / purchases  # heavy buyers' counts vary most
        self.group = np.unique(purchases, return_inverse=True)[1]
        self.sizes = np.bincount(self.group)
        cells = (self.group, np.arange(len(purchases)))
        self._group_sums = sparse.csr_array((np.sqrt(self.weight / self.sizes[self.group]), cells))

    def from_mean(self, values: np.ndarray) -> np.ndarray:
        return values - (np.bincount(self.group, values) / self.sizes)[self.group]

    def covariation(self, first: Counts, second: Counts) -> np.ndarray:
        """For each item."""
        return (first * second).T @ self.weight - ((self._group_sums @ first) * (self._group_sums @ second)).sum(axis=0)

    def variation_in_taste(self, counts: Counts) -> np.ndarray:
        """For each item, the variation less what equal tastes would show by chance: x (n - x) / (n - 1) for x of n."""
        per_pair = self.weight / (self.purchases - 1)
        by_chance = counts.T @ (per_pair * self.purchases) - (counts * counts).T @ per_pair
        return self.covariation(counts, counts) - by_chance


def lost_by_customer(trips: Trips, delisting: Delisting) -> tuple[np.ndarray, float]:
    """Each customer's part of what was lost, and all that was at stake."""
    before = _purchases(trips, delisting.day - WINDOW_DAYS, delisting.day)
    after = _purchases(trips, delisting.day, delisting.day + WINDOW_DAYS)
    regulars = np.flatnonzero(before.sum(axis=1) >= 2)
    before, after, lost = before[regulars], after[regulars], np.zeros(trips.customer_count)

    stayed_before, stayed_after = (counts.sum(axis=0) @ delisting.stayers for counts in (before, after))
    if not (stayed_before and stayed_after):
        return lost, 0.0
    peers = Peers(before.sum(axis=1))
    stayers_variation = peers.variation_in_taste(before) @ delisting.stayers
    if stayers_variation <= 0:
        return lost, 0.0

    # The stayers show how much of a habit lasts, once what they gained from the leavers is taken out.
    growth = (stayed_after / after.sum()) / (stayed_before / before.sum())
    lasting_share = peers.covariation(before, after) @ delisting.stayers / stayers_variation / growth
    habit = before @ delisting.leavers
    lost[regulars] = -peers.weight * peers.from_mean(habit) * peers.from_mean(after.sum(axis=1))
    return lost, float(lasting_share * peers.variation_in_taste(sparse.csr_array(habit[:, None]))[0])


def _purchases(trips: Trips, after_day: int, last_day: int) -> Counts:
    keep = (trips.day > after_day) & (trips.day <= last_day)
    cells = (trips.customer_index[keep], trips.item[keep])
    return sparse.csr_array((np.ones(keep.sum()), cells), shape=(trips.customer_count, trips.item_count))
