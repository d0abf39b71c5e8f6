"""Ranking measures, for each customer."""

import numpy as np
from numpy.typing import ArrayLike


def ideal_gain(wanted: ArrayLike, k: int) -> np.ndarray:
    """The discounted gain of a perfect list of k, when `wanted` items (at least one) are right."""
    return _discounts(k).cumsum()[np.minimum(wanted, k) - 1]


def measures(
    is_hit: np.ndarray, is_listed: np.ndarray, wanted: np.ndarray, unwanted: np.ndarray, k: int
) -> dict[str, np.ndarray]:
    """From customers-by-places flags, and each customer's numbers of right and wrong items in all.

    AUC looks at every place, and counts unlisted items as tied for last. It is NaN where no item is wrong.
    """
    top = is_hit[:, :k]
    hits = top.sum(axis=1)
    is_miss = is_listed & ~is_hit
    misses_above_listed = (is_miss.cumsum(axis=1) * is_hit).sum(axis=1)
    misses_above_unlisted = (wanted - is_hit.sum(axis=1)) * (is_miss.sum(axis=1) + unwanted) / 2
    pairs = np.where(unwanted > 0, wanted * unwanted, np.nan)
    return {
        "precision": hits / k,
        "recall": hits / wanted,
        "ndcg": top @ _discounts(top.shape[1]) / ideal_gain(wanted, k),
        "hit_rate": (hits > 0).astype(float),
        "auc": 1 - (misses_above_listed + misses_above_unlisted) / pairs,
    }


def _discounts(k: int) -> np.ndarray:
    return 1 / np.log2(np.arange(k) + 2)
