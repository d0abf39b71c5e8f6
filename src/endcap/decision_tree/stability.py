"""Whether a tree comes back from other customers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from endcap.decision_tree.matrices import ratio
from endcap.decision_tree.tree import Tree
from endcap.decision_tree.trips import Trips

SETTLED = 0.1  # the range of the halvings' scores


class Stability(NamedTuple):
    tree: float
    clusters: np.ndarray


def stability(trips: Trips, clusters: np.ndarray, grow: Callable[[Trips], Tree], splits: int) -> Stability:
    """Grow a tree from each of two random halves of the customers, cut it into as many clusters, and compare.

    The halves share no customer, unlike bootstrap samples, so a tree of noise scores 0. The tree's score is the mean
    adjusted Rand index of the two halves. A cluster's is the mean overlap (Jaccard) of its best match in each half.
    There are up to `splits` halvings: no more are made once the first ones agree.
    """
    count = clusters.max()
    tree_scores, cluster_scores = [], []
    for halves in split_customers(trips, splits):
        first, second = (grow(half).clusters(count) for half in halves)
        tree_scores.append(adjusted_rand_index(first, second))
        best_first, best_second = (_overlaps(clusters, half).argmax(axis=1) for half in (first, second))
        cluster_scores.append(_overlaps(first, second)[best_first, best_second])
        if len(tree_scores) > 1 and np.ptp(tree_scores) < SETTLED:
            break
    return Stability(float(np.mean(tree_scores)), np.mean(cluster_scores, axis=0))


def split_customers(trips: Trips, splits: int) -> Iterator[tuple[Trips, Trips]]:
    rng = np.random.default_rng(0)
    for _ in range(splits):
        is_first = (rng.permutation(trips.customer_count) % 2 == 0)[trips.customer_index]
        yield trips.where(is_first), trips.where(~is_first)


def adjusted_rand_index(first: np.ndarray, second: np.ndarray) -> float:
    """Hubert and Arabie's index. scikit-learn's, with its checks, takes longer than growing a small tree."""
    table = _cross_table(first, second)
    both, rows, columns, total = (np.sum(n * (n - 1.0)) for n in (table, table.sum(1), table.sum(0), table.sum()))
    chance = ratio(rows * columns, total)
    return float(ratio(both - chance, (rows + columns) / 2 - chance))


def _cross_table(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    shape = (first.max(), second.max())
    return np.bincount((first - 1) * shape[1] + second - 1, minlength=shape[0] * shape[1]).reshape(shape)


def _overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    table = _cross_table(first, second)
    return table / (table.sum(axis=1, keepdims=True) + table.sum(axis=0) - table)
