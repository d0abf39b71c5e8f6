"""Score the methods on the switches of the last four weeks, from what was known before them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.matrices import ratio
from endcap.decision_tree.similarity import METHODS
from endcap.decision_tree.stability import adjusted_rand_index, split_customers
from endcap.decision_tree.transfer import destinations
from endcap.decision_tree.tree import Tree
from endcap.decision_tree.trips import Trips
from endcap.top import best_columns

HELD_OUT_DAYS = 28
MIN_SWITCHES = 30
MOST_CLUSTERS = 6
TOP = 5


class Score(NamedTuple):
    measure: str
    model: str
    score: float
    switch_count: int


def evaluate(trips: Trips, subcategory: np.ndarray, last_day: int, min_pair_baskets: int) -> Iterator[Score]:
    cutoff = last_day + 1 - HELD_OUT_DAYS
    past, moved = trips.where(trips.day < cutoff), later_switches(trips, cutoff)
    count = int(moved.sum())
    if count < MIN_SWITCHES:
        return

    [halves] = split_customers(past, 1)
    cluster_count = min(MOST_CLUSTERS, trips.item_count // 4)
    for name, distances in METHODS.items():
        first, second = (Tree.grow(distances(half, min_pair_baskets)).clusters(cluster_count) for half in halves)
        yield Score("split_half_agreement", name, adjusted_rand_index(first, second), count)
        yield Score("switch_cohesion", name, (cohesion(first, moved) + cohesion(second, moved)) / 2, count)

    # Demand is passed to like products, so it is scored on the switches between them.
    sales, is_like = np.bincount(past.item, minlength=trips.item_count), subcategory[:, None] == subcategory
    moved = moved * is_like
    if not moved.any():
        return
    forecasts = {
        "demand_transfer": destinations(past, Likeness.of(past)),
        "counted_switches": past.switches.counts,
        "market_share": np.tile(sales, (len(sales), 1)),
    }
    for name, forecast in forecasts.items():
        yield Score(f"hit_rate_at_{TOP}", name, hit_rate(np.where(is_like, forecast, -1), moved), int(moved.sum()))


def later_switches(trips: Trips, cutoff: int) -> np.ndarray:
    """From item (row) to item, between each customer's last trip before the cut-off and first trip from it."""
    switches = trips.switches
    crossing = np.flatnonzero((switches.day >= cutoff) & (np.roll(switches.day, 1) < cutoff))
    return (switches.dropped[crossing].T @ switches.taken[crossing]).toarray()


def cohesion(clusters: np.ndarray, moved: np.ndarray) -> float:
    """Cohen's kappa: how far above chance switches stay inside a cluster."""
    share, is_inside = moved / moved.sum(), clusters[:, None] == clusters
    chance = share.sum(axis=1) @ is_inside @ share.sum(axis=0)
    return float(ratio(share[is_inside].sum() - chance, 1 - chance))


def hit_rate(forecast: np.ndarray, moved: np.ndarray) -> float:
    others = np.where(np.eye(len(forecast), dtype=bool), -1, forecast)
    top = best_columns(others, TOP)
    return float(np.take_along_axis(moved, top, axis=1).sum() / moved.sum())
