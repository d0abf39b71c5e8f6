"""Describe each feature: how it differs between buyers and others, and between training and today."""

import numpy as np
import pandas as pd

from endcap.propensity.examples import Floats, can_fit, recency_weights
from endcap.propensity.features import DEFAULT, signal_of
from endcap.propensity.learners import one_thread
from endcap.propensity.measures import ranking_measures


def stability_index(past: Floats, weight: Floats, live: Floats) -> float:
    """The population stability index, less what chance alone adds to it.

    The bins are the past's deciles, with finer ones at the ends, since most visitors share one value of most features.
    """
    shares = [0, 0.01, *np.arange(1, 10) / 10, 0.99]
    edges = np.unique(np.quantile(past, shares, weights=weight, method="inverted_cdf"))
    edges = np.unique([*edges, np.nextafter(past.max(), -np.inf)])  # a capped recency piles up at its largest value

    def histogram(values: Floats, weights: Floats | None) -> Floats:
        counts = np.bincount(np.searchsorted(edges, values), weights, len(edges) + 1)
        return np.maximum(counts / counts.sum(), 0.5 / min(len(live), len(past)))

    before, now = histogram(past, weight), histogram(live, None)
    by_chance = len(edges) * (1 / len(live) + (weight @ weight) / weight.sum() ** 2)
    return max(float((now - before) @ np.log(now / before) - by_chance), 0)


@one_thread()
def describe_features(examples: pd.DataFrame, live: pd.DataFrame) -> pd.DataFrame:
    if live.empty or not can_fit(examples, 1):
        return pd.DataFrame()
    bought, weight, recent = examples.bought.to_numpy(bool), examples.weight.to_numpy(float), recency_weights(examples)
    rows = []
    for feature in DEFAULT:
        past, now = examples[feature].to_numpy(float), live[feature].to_numpy(float)
        rows.append(
            {
                "feature": feature,
                "signal": signal_of(feature),
                "buyer_mean": np.average(past[bought], weights=weight[bought]),
                "non_buyer_mean": np.average(past[~bought], weights=weight[~bought]),
                "roc_auc": ranking_measures(past, bought, weight)["roc_auc"],
                "training_mean": np.average(past, weights=recent),
                "live_mean": now.mean(),
                "expected_nonzero_count": np.average(past > 0, weights=recent) * len(now),
                "nonzero_count": np.count_nonzero(now),
                "stability_index": stability_index(past, recent, now),
            }
        )
    return pd.DataFrame(rows)
