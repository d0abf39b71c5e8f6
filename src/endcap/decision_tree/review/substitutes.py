"""Which items of a category are of a kind, and which of them take each one's demand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from endcap.decision_tree.matrices import ratio, row_shares
from endcap.decision_tree.review.choice import Outcome
from endcap.top import best_columns

DESCRIPTION_WEIGHT = 3  # in the logit, of the cosine of two items' names and attributes
FEW = 5  # a slow seller's destinations, and each kind's best sellers that can be one beside the leaves
BLOCK_ROWS = 1000


@dataclass(frozen=True)
class Items:
    """One category's items. The tree's leaves come first, in its order."""

    leaf_count: int
    subcategory: np.ndarray  # numbered from 0
    words: sparse.csr_array  # rows of unit length
    demand: np.ndarray
    is_on_sale: np.ndarray

    def clusters_of_all(self, clusters: np.ndarray) -> np.ndarray:
        """An item outside the tree joins the cluster whose leaves read most like it, or else the largest."""
        members = sparse.csr_array((np.ones(self.leaf_count), (clusters, np.arange(self.leaf_count))))
        sizes = np.bincount(clusters)
        likeness = ratio((self.words[self.leaf_count :] @ (members @ self.words[: self.leaf_count]).T).toarray(), sizes)
        return np.r_[clusters, (likeness + 1e-9 * sizes).argmax(axis=1)]

    @cached_property
    def takers(self) -> np.ndarray:
        place = pd.Series(self.demand).groupby(self.subcategory).rank(method="first", ascending=False).to_numpy()
        return np.flatnonzero(self.is_on_sale & ((np.arange(len(place)) < self.leaf_count) | (place <= FEW + 1)))

    def moves(self, between_leaves: np.ndarray, outcome: Outcome) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Blocks of origins, each with the share of its demand that goes to each of `takers`."""
        origins = np.flatnonzero(self.is_on_sale | (np.arange(len(self.demand)) < self.leaf_count))
        for start in range(0, len(origins), BLOCK_ROWS):
            rows = origins[start : start + BLOCK_ROWS]
            pull, is_like = (
                self._pull(rows, between_leaves),
                self.subcategory[rows, None] == self.subcategory[self.takers],
            )
            shares = outcome.stays_in_kind[rows, None] * row_shares(pull * is_like)
            shares += (outcome.changes_kind[rows, None] + 1e-12) * row_shares(pull * ~is_like)
            shares += 1e-12 * row_shares(pull)  # for a cluster of one, whose like items are in other clusters

            slow = np.flatnonzero(rows >= self.leaf_count)
            is_shown = np.zeros((len(slow), len(self.takers)), dtype=bool)
            np.put_along_axis(is_shown, best_columns(shares[slow], FEW), True, axis=1)
            shares[slow] *= is_shown
            yield rows, row_shares(shares) * (1 - outcome.walks_away[rows, None])

    def _pull(self, rows: np.ndarray, between_leaves: np.ndarray) -> np.ndarray:
        """By sales and description, except that shoppers' trips share out what goes from a leaf to the leaves."""
        cosines = (self.words[rows] @ self.words[self.takers].T).toarray()
        pull = (self.demand[self.takers] + 1e-9) * np.exp(DESCRIPTION_WEIGHT * cosines) * (rows[:, None] != self.takers)
        leaves, taking_leaves = rows[rows < self.leaf_count], self.takers[self.takers < self.leaf_count]
        corner = pull[: len(leaves), : len(taking_leaves)]
        corner[:] = row_shares(between_leaves[np.ix_(leaves, taking_leaves)].astype(float)) * corner.sum(
            axis=1, keepdims=True
        )
        return pull
