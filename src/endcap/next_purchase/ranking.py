"""Scored items for a block of customers, a row each, and the few operations that lists are made with."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from scipy import sparse

from endcap.top import along_rows, best_columns


class Reason(IntEnum):
    BOUGHT_BEFORE = 0
    BEST_SELLER = 1
    TRENDING = 2
    RELATED_PRODUCTS = 3
    USUAL_CATEGORY = 4
    SIMILAR_CUSTOMERS = 5
    NEAREST_BUYER = 6
    LOOKED_AT = 7


@dataclass(frozen=True)
class Ranking:
    """Three arrays of one shape. A score of minus infinity marks an empty place, whose item means nothing."""

    items: np.ndarray
    scores: np.ndarray
    reasons: np.ndarray

    @classmethod
    def of(cls, items: np.ndarray, scores: np.ndarray, reasons: np.ndarray | Reason) -> Self:
        """Rows may share their items, and places their reason."""
        shape = scores.shape
        return cls(np.broadcast_to(items, shape), scores, np.broadcast_to(np.asarray(reasons, np.int8), shape))

    @classmethod
    def of_sparse(cls, matrix: sparse.csr_array, reason: Reason) -> Self:
        """The stored entries of each row. Memory is rows times the longest row."""
        lengths = np.diff(matrix.indptr)
        is_filled = np.arange(max(1, lengths.max(initial=0))) < lengths[:, None]
        items, scores = np.zeros(is_filled.shape, np.int32), np.full(is_filled.shape, -np.inf, matrix.dtype)
        items[is_filled], scores[is_filled] = matrix.indices, matrix.data
        return cls.of(items, scores, reason)

    @property
    def is_filled(self) -> np.ndarray:
        return self.scores > -np.inf

    def rescored(self, scores: np.ndarray) -> "Ranking":
        return Ranking(self.items, np.where(self.is_filled, scores, -np.inf), self.reasons)

    def where(self, keep: np.ndarray) -> "Ranking":
        return self.rescored(np.where(keep, self.scores, -np.inf))

    def beside(self, other: "Ranking") -> "Ranking":
        return Ranking(*(np.hstack(pair) for pair in zip(self.arrays(), other.arrays(), strict=True)))

    def columns(self, start: int, stop: int) -> "Ranking":
        return Ranking(*(array[:, start:stop] for array in self.arrays()))

    def top(self, count: int) -> "Ranking":
        return self._at(best_columns(self.scores, count))

    def closed_up(self, count: int) -> "Ranking":
        """The first `count` filled places, in their order."""
        return self._at(np.argsort(~self.is_filled, axis=1, kind="stable")[:, :count])

    def filled_from(self, get_reserve: Callable[[], "Ranking"], count: int) -> "Ranking":
        """The best `count`; short rows go on with the reserve's other items, in its order and scored 0."""
        best = self.top(count)
        is_short = best.is_filled.sum(axis=1) < count
        if not is_short.any():
            return best
        reserve = get_reserve().columns(0, count)
        listed = np.where(best.is_filled, best.items, -1)[is_short]
        is_wanted = np.zeros(reserve.items.shape, bool)
        is_wanted[is_short] = (reserve.items[is_short, :, None] != listed[:, None, :]).all(axis=2)
        return best.beside(reserve.where(is_wanted).rescored(np.zeros(1, best.scores.dtype))).closed_up(count)

    def _at(self, places: np.ndarray) -> "Ranking":
        return Ranking(*(along_rows(array, places) for array in self.arrays()))

    def rolled_up(self, group_of: np.ndarray, group_count: int, reason: Reason) -> "Ranking":
        """Each group scores the sum of its items."""
        rows, groups = self.is_filled.nonzero()[0], group_of[self.items[self.is_filled]]
        sums = sparse.csr_array((self.scores[self.is_filled], (rows, groups)), (len(self.items), group_count))
        return Ranking.of_sparse(sums, reason)

    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.items, self.scores, self.reasons


def entries_at(matrix: sparse.csr_array, columns: np.ndarray) -> np.ndarray:
    """`take_along_axis` for a sparse matrix."""
    if matrix.shape[1] <= 20 * columns.shape[1]:
        return along_rows(matrix.toarray(), columns)
    matrix.sort_indices()  # so that each look-up is a binary search
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    return matrix[rows, columns.ravel()].reshape(columns.shape)
