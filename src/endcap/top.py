"""The few highest scores, found without sorting the rest. Ties go to the lowest label or column."""

import numpy as np
from scipy import sparse


def largest(values: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """Positions of the `count` largest values, in no particular order."""
    if len(values) <= count:
        return np.arange(len(values))
    kept = (values >= np.partition(values, -count)[-count]).nonzero()[0]
    if len(kept) > count:
        kept = kept[np.lexsort((labels[kept], -values[kept]))[:count]]
    return kept


def best_entries(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The matrix with only each row's `count` largest entries."""
    lengths = np.diff(matrix.indptr)
    keep = np.repeat(lengths <= count, lengths)
    rows = np.flatnonzero(lengths > count)
    for start, end in zip(matrix.indptr[rows].tolist(), matrix.indptr[rows + 1].tolist(), strict=True):
        keep[start:end][largest(matrix.data[start:end], matrix.indices[start:end], count)] = True
    kept = np.flatnonzero(keep)
    indptr = np.r_[0, np.cumsum(np.minimum(lengths, count))].astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], indptr), shape=matrix.shape)


def best_columns(scores: np.ndarray, count: int) -> np.ndarray:
    """The columns of each dense row's `count` highest scores, best first."""
    if scores.shape[1] <= 2 * count:
        return np.argsort(-scores, axis=1, kind="stable")[:, :count]
    lowest = np.partition(scores, -count, axis=1)[:, [-count]]
    is_taken = scores >= lowest
    crowded = np.flatnonzero(is_taken.sum(axis=1) > count)
    is_above, is_tied = scores[crowded] > lowest[crowded], scores[crowded] == lowest[crowded]
    room = count - is_above.sum(axis=1, keepdims=True)
    is_taken[crowded] = is_above | (is_tied & (is_tied.cumsum(axis=1, dtype=np.int32) <= room))
    taken = (np.flatnonzero(is_taken) % scores.shape[1]).reshape(-1, count)
    return along_rows(taken, best_columns(along_rows(scores, taken), count))


def along_rows(array: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """NumPy's `take_along_axis`, by one flat look-up where the rows lie end to end. No column may be negative."""
    if not array.flags.c_contiguous:
        return np.take_along_axis(array, columns, axis=1)
    return array.take(columns + np.arange(len(array))[:, None] * array.shape[1])
