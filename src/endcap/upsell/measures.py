"""Accuracy of lists of offers against one hidden product each, with 95% intervals."""

import numpy as np
import pandas as pd
import pyarrow as pa

from endcap.intervals import wilson_interval
from endcap.warehouse import to_table

LIST_LENGTH = 10
RESAMPLES = 200
Estimate = tuple[float, float, float]  # value, low, high
SCHEMA = pa.schema(
    {"scorer": pa.string(), "stale_periods": pa.int32(), "cart_count": pa.int32(), "measure": pa.string()}
    | dict.fromkeys(["value", "ci_low", "ci_high"], pa.float64())
)


def measure_trials(trials: pd.DataFrame) -> pa.Table:
    """Every measure of each trial in int_endcap__upsell_trial_offers."""
    rows = []
    for (scorer, stale, shelf_size), carts in trials.sort_values("cart_id").groupby(
        ["scorer", "stale_periods", "shelf_size"]
    ):
        offers = np.array([[*keys, *[-1] * (LIST_LENGTH - len(keys))] for keys in carts.offered_keys])
        estimates = measure(offers, carts.hidden_key.to_numpy(), shelf_size)
        if (sizes := (offers >= 0).sum(axis=1)).any():
            best_sellers = carts.best_seller_count.fillna(0).to_numpy(float)
            estimates[f"best_seller_share_at_{LIST_LENGTH}"] = _share(best_sellers[sizes > 0] / sizes[sizes > 0])
        rows += [(scorer, stale, len(carts), name, *estimate) for name, estimate in estimates.items()]
    return to_table(pd.DataFrame(rows, columns=SCHEMA.names), SCHEMA)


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
    value, variance = share(offers), np.var(resampled)
    return (
        (value, *wilson_interval(value, value * (1 - value) / variance)) if 0 < value < 1 and variance else (value,) * 3
    )
