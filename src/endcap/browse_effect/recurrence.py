"""The variance that comes from meeting the same customers in several periods.

A Mantel-Haenszel estimate t solves sum((r - t s) / n) = 0. Its usual variance treats every customer and period as
independent. What it misses is the covariance between one customer's influences on that sum in different periods, as in
a cluster-robust (sandwich) variance. Adding only that part keeps the usual variance, which is right for sparse strata.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from endcap.browse_effect.evidence import Association
from endcap.browse_effect.mantel_haenszel import Estimate, Terms, odds_ratio_terms
from endcap.browse_effect.strata import Strata, divide

NEITHER = 3


@dataclass(frozen=True)
class Panel:
    """Who is in which cell, without listing customers by brands by periods.

    A peer group is the customers who look alike in one period. For each brand it splits into strata by earlier
    purchases. Unless a touch says otherwise, a member is in the "neither" cell of the stratum that never bought.
    """

    members: sparse.csr_array  # customers by peer groups
    peer_group: np.ndarray  # of each stratum
    brand: np.ndarray  # of each stratum, from 0
    had_bought: np.ndarray  # of each stratum
    touch_customer: np.ndarray
    touch_stratum: np.ndarray
    touch_cell: np.ndarray

    @cached_property
    def shared_members(self) -> sparse.csr_array:
        return self.members.T @ self.members

    def covariance(self, strata: Strata, influence: np.ndarray) -> np.ndarray:
        """Per analysis: the sum over customers of (total influence)^2, less the squares within each period.

        A customer's total is members @ usual + unusual. Expanding the square keeps every product sparse.
        """
        if not len(self.touch_stratum):
            return np.zeros(strata.analysis_count)
        stratum_at, touch_at = (self.peer_group, self.brand), (self.touch_customer, self.brand[self.touch_stratum])
        brand_count = self.brand.max() + 1
        default = np.where(self.had_bought, 0, influence[NEITHER])
        usual = sparse.csr_array((default, stratum_at), shape=(self.members.shape[1], brand_count))
        departure = influence[self.touch_cell, self.touch_stratum] - usual[stratum_at][self.touch_stratum]
        unusual = sparse.csr_array((departure, touch_at), shape=(self.members.shape[0], brand_count))
        mixed = sparse.csr_array(self.shared_members @ usual + 2 * (self.members.T @ unusual)).sorted_indices()
        squares = default * mixed[stratum_at]
        squares += np.bincount(self.touch_stratum, departure * unusual[touch_at], len(default))
        # Chance can make the sum negative, and recurrence must never narrow an interval.
        return np.maximum(strata.total(squares - (strata.cells * influence**2).sum(axis=0)), 0)


def influence(strata: Strata, terms: Terms, value: np.ndarray) -> np.ndarray:
    """How much one more customer in each cell moves (r - value s) / n, centred within the stratum."""
    value, n = np.nan_to_num(value)[strata.analysis], strata.size

    def residual(cells: np.ndarray) -> np.ndarray:
        r, s = terms(cells)
        return r - value * s

    # The terms are linear in each cell, so a step of one customer is the exact derivative.
    now = residual(strata.cells)
    steps = np.array([residual(strata.cells + one[:, None]) - now for one in np.eye(4)])
    return (steps - 2 * now / n) / n


def widen_estimate(estimate: Estimate, strata: Strata, panel: Panel) -> Estimate:
    r, s = estimate.terms(strata.cells)
    slope = strata.total((r if estimate.is_ratio else s) / strata.size)
    covariance = panel.covariance(strata, influence(strata, estimate.terms, estimate.value))
    return replace(estimate, variance=estimate.variance + divide(covariance, slope**2))


def widen_test(test: Association, strata: Strata, panel: Panel) -> Association:
    covariance = panel.covariance(strata, influence(strata, odds_ratio_terms, np.ones(strata.analysis_count)))
    return Association(test.excess, np.where(test.variance > 0, test.variance + covariance, 0))
