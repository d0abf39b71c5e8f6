"""Array helpers. They avoid SciPy's slower conveniences, as a build calls them thousands of times."""

import numpy as np
from scipy import sparse


def ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    """Top over bottom, where top is 0 whenever bottom is; 0 / 0 is 0."""
    return np.divide(top, bottom + (bottom == 0))


def row_shares(weights: np.ndarray) -> np.ndarray:
    return ratio(weights, weights.sum(axis=1, keepdims=True))


def group_sums(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each entry, the sum of the values in its group. Groups count from 0."""
    return np.bincount(group, values)[group]


def run_starts(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values starts, followed by the total length."""
    is_start = np.ones(len(values) + 1, dtype=bool)
    is_start[1:-1] = values[1:] != values[:-1]
    return np.flatnonzero(is_start)


def run_numbers(starts: np.ndarray) -> np.ndarray:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def row_sizes(matrix: sparse.csr_array) -> np.ndarray:
    return matrix.indptr[1:] - matrix.indptr[:-1]


def weighted_product(left: sparse.csr_array, right: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """The sum over rows of weight x outer(left row, right row), dense. Of `left`, only where it is filled counts."""
    data = np.repeat(weights.astype(float), row_sizes(left))
    transposed = sparse.csc_array((data, left.indices, left.indptr), shape=left.shape[::-1])
    return (transposed.tocsr() @ right).toarray()


def counts_by_group(matrix: sparse.csr_array, group: np.ndarray) -> np.ndarray:
    """In how many rows of each group (row) each item (column) is filled. Groups count from 0."""
    shape = (group.max(initial=0) + 1, matrix.shape[1])
    cell = np.repeat(group.astype(np.int64) * shape[1], row_sizes(matrix)) + matrix.indices
    return np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
