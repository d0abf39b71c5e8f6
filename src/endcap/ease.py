"""EASE (Steck, 2019): a ridge regression of each item on all the others, in closed form."""

import numpy as np
from scipy import linalg


def ease(gram: np.ndarray, penalty: np.ndarray | float) -> np.ndarray:
    """The weight of each item (row) in predicting each other (column). It overwrites `gram`, which is X'X.

    With P the inverse of X'X + diag(penalty), the weight is -P[i, j] / P[j, j].
    """
    gram[np.diag_indices_from(gram)] += penalty
    precision = linalg.inv(gram, overwrite_a=True, check_finite=False, assume_a="pos")
    weights = np.ascontiguousarray(precision / -precision.diagonal())
    np.fill_diagonal(weights, 0)
    return weights
