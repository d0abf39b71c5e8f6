"""Correlation-based feature selection (Hall, 1999) with best-first search: WEKA's CfsSubsetEval and BestFirst."""

import heapq

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from endcap.propensity.examples import Floats


def symmetrical_uncertainty(bins: NDArray[np.int64], weight: Floats) -> Floats:
    """2 I(a, b) / (H(a) + H(b)) for each pair of columns of small integers; 0 for a pair of constants."""
    columns, size = np.ascontiguousarray(bins.T), bins.max() + 1
    share = weight / weight.sum()
    joint = np.zeros((len(columns), len(columns)))
    for a, b in zip(*np.triu_indices(len(columns)), strict=True):
        joint[a, b] = joint[b, a] = entr(np.bincount(columns[a] * size + columns[b], share)).sum()
    apart = np.add.outer(joint.diagonal(), joint.diagonal())
    return np.divide(2 * (apart - joint), apart, out=np.zeros_like(joint), where=apart > 1e-12)


def merit(subset: tuple[int, ...], relevance: Floats, redundancy: Floats) -> float:
    """k r_cf / sqrt(k + k (k - 1) r_ff): high for features that follow the outcome and not each other."""
    between = redundancy[np.ix_(subset, subset)]
    return float(relevance[list(subset)].sum() / np.sqrt(len(subset) + between.sum() - between.trace()))


def best_first(relevance: Floats, redundancy: Floats, patience: int = 5) -> tuple[int, ...]:
    """Grow the most promising subset found so far, until `patience` expansions in a row improve nothing."""
    best: tuple[int, ...] = ()
    best_merit, stale = -np.inf, 0
    queue, seen = [(0.0, best)], {best}
    while queue and stale < patience:
        _, subset = heapq.heappop(queue)
        stale += 1
        for feature in range(len(relevance)):
            grown = tuple(sorted({*subset, feature}))
            if grown not in seen:
                seen.add(grown)
                value = merit(grown, relevance, redundancy)
                heapq.heappush(queue, (-value, grown))
                if value > best_merit + 1e-9:
                    best, best_merit, stale = grown, value, 0
    return best


def select_subset(bins: NDArray[np.int64], outcome: NDArray[np.bool_], weight: Floats) -> tuple[int, ...]:
    correlation = symmetrical_uncertainty(np.column_stack([bins, outcome]), weight)
    return best_first(correlation[-1, :-1], correlation[:-1, :-1])
