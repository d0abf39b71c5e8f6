"""Mantel-Haenszel estimates. Each is sum(r / n) / sum(s / n) over the strata, for its own terms r and s.

The variances hold both for a few large strata and for many sparse ones. On a single table they reduce to the usual
ones: Woolf's for the odds ratio, Katz's for the risk ratio and Wald's for the risk difference.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from endcap.browse_effect.strata import Strata, divide

Terms = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Estimate:
    value: np.ndarray
    variance: np.ndarray  # of the logarithm, for a ratio
    is_ratio: bool
    terms: Terms

    def with_interval(self, confidence: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The value, and its lower and upper limits. A variance of 0 is an artefact of zero cells: no interval."""
        margin = ndtri((1 + confidence) / 2) * np.sqrt(np.where(self.variance > 0, self.variance, np.nan))
        if self.is_ratio:
            margin = np.minimum(margin, 50)  # as good as unbounded, but finite
            return self.value, self.value * np.exp(-margin), self.value * np.exp(margin)
        return self.value, np.maximum(self.value - margin, -1), np.minimum(self.value + margin, 1)


class Measures(NamedTuple):
    odds_ratio: Estimate
    risk_ratio: Estimate
    risk_difference: Estimate


def measures(strata: Strata) -> Measures:
    return Measures(odds_ratio(strata), risk_ratio(strata), risk_difference(strata))


def odds_ratio_terms(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    a, b, c, d = cells
    return a * d, b * c


def risk_ratio_terms(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    a, b, c, d = cells
    return a * (c + d), c * (a + b)


def risk_difference_terms(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    a, b, c, d = cells
    return a * d - b * c, (a + b) * (c + d)


def odds_ratio(strata: Strata) -> Estimate:
    """With the variance of Robins, Breslow and Greenland (1986). No constant is added to any cell."""
    a, b, c, d = strata.cells
    n = strata.size
    r, s = (term / n for term in odds_ratio_terms(strata.cells))
    p, q = (a + d) / n, (b + c) / n
    sum_r, sum_s = strata.total(r), strata.total(s)
    variance = (
        divide(strata.total(p * r), sum_r**2)
        + divide(strata.total(p * s + q * r), sum_r * sum_s)
        + divide(strata.total(q * s), sum_s**2)
    ) / 2
    return Estimate(divide(sum_r, sum_s), variance, is_ratio=True, terms=odds_ratio_terms)


def risk_ratio(strata: Strata) -> Estimate:
    """With the variance of Greenland and Robins (1985), arranged so that nothing is subtracted."""
    a, b, c, d = strata.cells
    n = strata.size
    sum_r, sum_s = (strata.total(term / n) for term in risk_ratio_terms(strata.cells))
    variance = divide(strata.total((a * d * (a + b) + b * c * (c + d)) / n**2), sum_r * sum_s)
    return Estimate(divide(sum_r, sum_s), variance, is_ratio=True, terms=risk_ratio_terms)


def risk_difference(strata: Strata) -> Estimate:
    """With the variance of Sato (1989)."""
    a, b, c, d = strata.cells
    n, browsers, others = strata.size, a + b, c + d
    sum_r, sum_s = (strata.total(term / n) for term in risk_difference_terms(strata.cells))
    value = divide(sum_r, sum_s)
    p = (browsers**2 * c - others**2 * a + browsers * others * (others - browsers) / 2) / n**2
    q = (a * d + b * c) / (2 * n)
    variance = divide(value * strata.total(p) + strata.total(q), sum_s**2)
    return Estimate(value, variance, is_ratio=False, terms=risk_difference_terms)
