"""Accuracy of lists of offers against one hidden product each, with 95% intervals."""

from typing import Any

import numpy as np
from scipy import stats

Z = stats.norm.ppf(0.975)
LIST_LENGTH = 10
RESAMPLES = 200
Estimate = tuple[float, float, float]  # value, low, high


def measure(offers: np.ndarray, hidden: np.ndarray, shelf_size: int) -> dict[str, Estimate]:
    """`offers` has a row for each cart, padded with -1. A hidden product that is not offered scores 0."""
    hits = offers == hidden[:, None]
    ranks = np.arange(1, offers.shape[1] + 1)
    return {
        **{f"hit_rate_at_{k}": _share(hits[:, :k].sum(axis=1)) for k in (1, 3, LIST_LENGTH)},
        f"ndcg_at_{LIST_LENGTH}": _share(hits @ (1 / np.log2(ranks + 1))),
        f"mrr_at_{LIST_LENGTH}": _share(hits @ (1 / ranks)),
        f"coverage_at_{LIST_LENGTH}": _coverage(offers, shelf_size),
    }


def wilson_interval(share: Any, size: Any) -> tuple[Any, Any]:
    """Wilson's score interval, for numbers or for columns of them."""
    pull = Z**2 / size
    centre = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return np.clip(centre - margin, 0, share), np.clip(centre + margin, share, 1)


def _share(values: np.ndarray) -> Estimate:
    """The mean of values from 0 to 1. For hits this is Wilson's interval; for graded values, its like by variance."""
    mean, variance = values.mean(), values.var()
    size = len(values) * mean * (1 - mean) / variance if variance > 1e-12 else len(values)
    return mean, *wilson_interval(mean, size)


def _coverage(offers: np.ndarray, shelf_size: int) -> Estimate:
    """The share of the shelf in any list. A resample always covers less, so the bootstrap gives only the spread."""

    def share(lists: np.ndarray) -> float:
        return np.count_nonzero(np.bincount(lists[lists >= 0])) / max(shelf_size, 1)

    random = np.random.default_rng(0)
    resampled = [share(offers[random.integers(len(offers), size=len(offers))]) for _ in range(RESAMPLES)]
    value, margin = share(offers), Z * np.std(resampled)
    return value, max(value - margin, 0), min(value + margin, 1)
