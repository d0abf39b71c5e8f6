"""Labelled visitor-windows, and the ways to divide them without leakage."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Split(NamedTuple):
    train: pd.DataFrame
    test: pd.DataFrame


def count_visitors(examples: pd.DataFrame, *, bought: bool) -> int:
    """Distinct buyers or non-buyers. Overlapping windows repeat a visitor, which adds little evidence."""
    return int(examples.customer_id[examples.bought == bought].nunique())


def can_fit(examples: pd.DataFrame, min_buyers: int) -> bool:
    """Whether there are that many buyers, and that many non-buyers."""
    buyers = count_visitors(examples, bought=True)
    return min(buyers, count_visitors(examples, bought=False)) >= min_buyers


def known_before(examples: pd.DataFrame, cutoff: pd.Timestamp) -> pd.DataFrame:
    """The examples whose outcome was settled at the cut-off."""
    return examples[examples.horizon_ends_at <= cutoff]


def split_by_time(examples: pd.DataFrame, test: pd.DataFrame) -> Split:
    return Split(known_before(examples, test.cutoff_at.min()), test)


def visitor_thirds(examples: pd.DataFrame) -> NDArray[np.int64]:
    """0, 1 or 2 for each row: a visitor's rows share a third, and each third has its share of each outcome."""
    codes, visitors = pd.factorize(examples.customer_id, sort=True)
    bought = examples.bought.to_numpy(bool)
    ever_buys, ever_leaves = (np.bincount(codes, rows, len(visitors)) > 0 for rows in (bought, ~bought))
    order = np.lexsort((np.random.default_rng(0).random(len(visitors)), ever_leaves, ever_buys))
    return (np.argsort(order) % 3)[codes]


def split_by_visitor(examples: pd.DataFrame) -> Split:
    """The thesis's split: two thirds of the buyers and of the non-buyers train, and the rest test."""
    is_test = visitor_thirds(examples) == 0
    return Split(examples[~is_test], examples[is_test])


def horizon_of(examples: pd.DataFrame) -> pd.Timedelta:
    return (examples.horizon_ends_at - examples.cutoff_at).max()


def recency_weights(examples: pd.DataFrame) -> Floats:
    """The examples' weights, halved for each horizon by which a window is older than the newest."""
    age = (examples.cutoff_at.max() - examples.cutoff_at) / horizon_of(examples)
    return examples.weight.to_numpy(float) * 0.5 ** np.minimum(age.to_numpy(float), 10)
