"""Sparse products that keep a bounded number of entries in each row."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from endcap.parallel import in_parallel
from endcap.top import best_entries

BLOCK_WORK = 2_000_000  # multiplications in one block of a product, which bounds its memory


def one_blas_thread() -> threadpool_limits:
    """Keeps dense algebra the same on any number of cores, and from stalling on a busy machine."""
    return threadpool_limits(1, user_api="blas")


def scaled(
    matrix: sparse.csr_array, rows: np.ndarray | None = None, columns: np.ndarray | None = None
) -> sparse.csr_array:
    """Multiply each row and each column by its factor, dropping what becomes zero."""
    result = matrix.astype(np.float32)
    if rows is not None:
        result.data *= np.repeat(rows.astype(np.float32), np.diff(result.indptr))
    if columns is not None:
        result.data *= columns.astype(np.float32)[result.indices]
    result.eliminate_zeros()
    return result


def top_neighbours(
    left: sparse.csr_array,
    right: sparse.csr_array,
    count: int,
    weigh: Callable[[np.ndarray, np.ndarray], np.ndarray] = lambda values, _columns: values,
    least: float = 0,
) -> sparse.csr_array:
    """The `count` largest entries in each row of the square `left @ right`, off its diagonal.

    `weigh` maps the entries, given their columns, before they are compared. Those under `least` are dropped first.
    """
    work = np.r_[0, np.cumsum(np.diff(right.indptr)[left.indices], dtype=np.int64)][left.indptr[1:]]
    edges = [0, *(np.flatnonzero(np.diff(work // BLOCK_WORK)) + 1), left.shape[0]]

    def block(start: int, stop: int) -> sparse.csr_array:
        product = left[start:stop] @ right
        product.data[product.data < least] = 0
        product.data[product.indices == np.repeat(np.arange(start, stop, dtype=np.int32), np.diff(product.indptr))] = 0
        product.eliminate_zeros()
        product.data = weigh(product.data, product.indices)
        return best_entries(product, count)

    return sparse.vstack(list(in_parallel(block, pairwise(edges))), format="csr")


def ones(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix that counts the given cells."""
    cells = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape=shape)


def row_of(matrix: sparse.csr_array, row: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of one row."""
    start, end = matrix.indptr[row : row + 2]
    return matrix.indices[start:end], matrix.data[start:end]
