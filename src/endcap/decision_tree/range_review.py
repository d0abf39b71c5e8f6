"""What delisting items would cost, one after another or as a list."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from endcap.decision_tree.matrices import ratio


@dataclass(frozen=True)
class Shelf:
    """The items on sale in one category. Those of the tree come first, and only they can take over demand."""

    demand: np.ndarray  # a week, in all stores
    worth: np.ndarray  # of one unit of demand: the margin rate, or 1
    stores: np.ndarray
    moves: np.ndarray  # a row for each of the tree's items, then one row that all the slow sellers share
    walks: np.ndarray  # for the same rows

    @property
    def tree_size(self) -> int:
        return self.moves.shape[1]

    @cached_property
    def rows(self) -> np.ndarray:
        return np.minimum(np.arange(len(self.demand)), self.tree_size)

    def outcomes(self, is_removed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each item's demand, were it to go as well: the share that stays in the category, and its worth there.

        Demand for an item that is gone chooses again among those left and walking away, in the same proportions.
        """
        is_left = ~is_removed[: self.tree_size]
        stays, worth = self.moves @ is_left.astype(float), self.moves @ (is_left * self.worth[: self.tree_size])
        return ratio(stays, stays + self.walks)[self.rows], ratio(worth, stays + self.walks)[self.rows]


class Removal(NamedTuple):
    item: int
    worth_lost: float
    demand_lost: float


def delist_order(shelf: Shelf, is_protected: np.ndarray) -> Iterator[Removal]:
    """Remove, again and again, the item whose going loses least per store, given those already gone."""
    is_removed = np.zeros(len(shelf.demand), dtype=bool)
    stays, worth = shelf.outcomes(is_removed)
    while (is_candidate := ~is_removed & ~is_protected).any():
        loss = shelf.demand * (shelf.worth - worth)
        loss[: shelf.tree_size] += _lost_cover(shelf, is_removed)
        per_store = np.where(is_candidate, np.round(loss / shelf.stores, 9), np.inf)

        # A slow seller covers for nothing, so all those ahead of the tree's next item can go in one round.
        item = int(per_store[: shelf.tree_size].argmin())
        slow_sellers = np.flatnonzero(per_store < per_store[item])
        for slow in slow_sellers[np.argsort(per_store[slow_sellers], kind="stable")].tolist():
            yield Removal(slow, loss[slow], shelf.demand[slow] * (1 - stays[slow]))
        is_removed[slow_sellers] = True
        if not len(slow_sellers):
            kept_before = np.where(is_removed, stays, 1)
            is_removed[item] = True
            stays, worth = shelf.outcomes(is_removed)
            yield Removal(item, loss[item], shelf.demand @ (kept_before - np.where(is_removed, stays, 1)))


def _lost_cover(shelf: Shelf, is_removed: np.ndarray) -> np.ndarray:
    """For each of the tree's items, what the demand of those already removed would lose if it went too."""
    displaced = np.bincount(shelf.rows, shelf.demand * is_removed, minlength=len(shelf.moves))
    sources, left = np.flatnonzero(displaced), np.flatnonzero(~is_removed[: shelf.tree_size])
    moves = shelf.moves[sources].take(left, axis=1)
    total = moves.sum(axis=1) + shelf.walks[sources]
    mean_worth = ratio(moves @ shelf.worth[left], total)
    # Without an option that has these odds, a mean falls by the odds times that option's lead over it.
    odds = np.divide(moves, (total + 1e-12)[:, None] - moves, out=moves)
    lost = np.zeros(shelf.tree_size)
    lost[left] = displaced[sources] @ odds * shelf.worth[left] - (displaced[sources] * mean_worth) @ odds
    return lost
