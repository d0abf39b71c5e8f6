"""Ranking measures, for each customer."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from endcap.intervals import Z

MEASURES = ("precision", "recall", "ndcg", "hit_rate", "auc")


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


def summary(each: pd.DataFrame) -> dict[str, float]:
    """The mean of each measure over the customers, with its interval."""
    found: dict[str, float] = {"customer_count": len(each)}
    for name in MEASURES:
        values = each[name].dropna().to_numpy()
        mean = values.mean() if len(values) else np.nan
        low, high = np.clip([mean - margin(values), mean + margin(values)], 0, 1)
        found |= {name: mean, f"{name}_ci_low": low, f"{name}_ci_high": high}
    return found


def margin(values: np.ndarray) -> float:
    """Half the width of a 95% interval for the mean."""
    return Z * values.std(ddof=1) / np.sqrt(len(values)) if len(values) > 1 else np.nan


def choose(ndcg: dict[str, np.ndarray]) -> str:
    """The first model that the best does not clearly beat, given each one's NDCG for the same customers."""
    best = max(ndcg.values(), key=np.mean)
    return next(name for name, own in ndcg.items() if not (best - own).mean() > margin(best - own))


def _discounts(k: int) -> np.ndarray:
    return 1 / np.log2(np.arange(k) + 2)
