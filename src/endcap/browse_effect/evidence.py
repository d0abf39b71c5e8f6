"""How far to trust a pooled estimate: tests, false-discovery control and sensitivity to confounding."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from endcap.browse_effect.strata import Strata, divide


class Association(NamedTuple):
    excess: np.ndarray  # browsers who bought, less the number expected with no association
    variance: np.ndarray

    @property
    def statistic(self) -> np.ndarray:
        return divide(self.excess**2, self.variance)

    @property
    def corrected_statistic(self) -> np.ndarray:
        """With Yates's correction for continuity."""
        return divide(np.maximum(np.abs(self.excess) - 0.5, 0) ** 2, self.variance)

    @property
    def p_value(self) -> np.ndarray:
        return chdtrc(1, self.statistic)


class Homogeneity(NamedTuple):
    breslow_day: np.ndarray
    tarone: np.ndarray
    degrees_of_freedom: np.ndarray
    p_value: np.ndarray  # of Tarone's statistic
    is_sparse: np.ndarray  # Cochran's rule: over a fifth of the expected cells are under 5


def cochran_mantel_haenszel(strata: Strata) -> Association:
    a, b, c, d = strata.cells
    n = strata.size
    variance = (a + b) * (c + d) * (a + c) * (b + d) / (n**2 * np.maximum(n - 1, 1))
    return Association(strata.total((a * d - b * c) / n), strata.total(variance))


def breslow_day(strata: Strata, odds_ratio: np.ndarray) -> Homogeneity:
    """Test that the informative strata share the pooled odds ratio, with Tarone's (1985) correction."""
    strata = strata.informative()
    strata = strata.where(odds_ratio[strata.analysis] > 0)
    expected = expected_cells(strata.cells, odds_ratio[strata.analysis])
    excess, variance = strata.cells[0] - expected[0], 1 / (1 / expected).sum(axis=0)
    count = np.bincount(strata.analysis, minlength=strata.analysis_count)
    statistic = np.where(count > 1, strata.total(excess**2 / variance), np.nan)
    tarone = np.maximum(statistic - divide(strata.total(excess) ** 2, strata.total(variance)), 0)
    degrees = np.maximum(count - 1, 0)
    is_sparse = strata.total((expected < 5).mean(axis=0)) > count / 5
    return Homogeneity(statistic, tarone, degrees, chdtrc(degrees, tarone), is_sparse)


def expected_cells(cells: np.ndarray, odds_ratio: np.ndarray) -> np.ndarray:
    """The tables with the same margins and the given odds ratios."""
    a, b, c, d = cells
    # Moving x customers along the diagonals keeps the margins: (a + x)(d + x) = ratio (b - x)(c - x).
    # This form of the quadratic's root holds at a ratio of exactly 1 too.
    linear, constant = a + d + odds_ratio * (b + c), odds_ratio * b * c - a * d
    shift = 2 * constant / (linear + np.sqrt(linear**2 + 4 * (1 - odds_ratio) * constant))
    return np.array([a + shift, b - shift, c - shift, d + shift])


def cochran_q_p_values(value: np.ndarray, variance: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Test that the independent ratios in each group are equal. `variance` is that of the logarithm."""
    is_known = variance > 0
    weight, log = np.where(is_known, divide(np.ones(len(value)), variance), 0), np.log(np.where(is_known, value, 1))
    mean = divide(np.bincount(group, weight * log), np.bincount(group, weight))
    degrees = np.bincount(group, is_known) - 1
    return np.where(degrees > 0, chdtrc(degrees, np.bincount(group, weight * (log - mean[group]) ** 2)), np.nan)


def e_values(risk_ratio: np.ndarray, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the estimate, and for its limit nearest 1: RR + sqrt(RR (RR - 1)), after VanderWeele and Ding (2017)."""
    ratios = np.array([risk_ratio, np.clip(1, low, high)])
    ratios = np.maximum(ratios, divide(np.ones_like(ratios), ratios))
    estimate, limit = ratios + np.sqrt(ratios * (ratios - 1))
    return estimate, limit
