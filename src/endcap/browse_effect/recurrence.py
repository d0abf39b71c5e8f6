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
class Members:
    """Who is in which peer group: the customers who look alike in one period."""

    matrix: sparse.csr_array  # customers by peer groups
    one_customer_in: int = 1  # above 1, the customers are a sample

    @cached_property
    def shared(self) -> sparse.csr_array:
        """How many members each two peer groups have in common."""
        return sparse.csr_array(self.matrix.T @ self.matrix)


@dataclass(frozen=True)
class Panel:
    """Who is in which cell, without listing customers by brands by periods.

    For each brand a peer group splits into strata by earlier purchases. Unless a touch says otherwise, a member is in
    the "neither" cell of the stratum that never bought.
    """

    members: Members
    peer_group: np.ndarray  # of each stratum
    brand: np.ndarray  # of each stratum, from 0
    has_history: np.ndarray  # of each stratum
    touch_customer: np.ndarray
    touch_stratum: np.ndarray
    touch_cell: np.ndarray

    def covariance(self, strata: Strata, influence: np.ndarray) -> np.ndarray:
        """Per analysis: the sum over customers of (total influence)^2, less the squares within each period.

        A customer's total is usual @ members + unusual. Expanding the square keeps every product sparse.
        """
        if not len(self.touch_stratum):
            return np.zeros(strata.analysis_count)
        members, shared = self.members.matrix, self.members.shared
        stratum_at, touch_at = (self.brand, self.peer_group), (self.brand[self.touch_stratum], self.touch_customer)
        brand_count = self.brand.max() + 1
        default = np.where(self.has_history, 0, influence[NEITHER])
        usual = sparse.csr_array((default, stratum_at), shape=(brand_count, members.shape[1]))
        usual.eliminate_zeros()
        touched, untouched = influence[self.touch_cell, self.touch_stratum], usual[stratum_at][self.touch_stratum]
        departure = touched - untouched
        unusual = sparse.csr_array((departure, touch_at), shape=(brand_count, members.shape[0]))
        mixed = sparse.csr_array(usual @ shared + 2 * (unusual @ members)).sorted_indices()
        products = default * (mixed[stratum_at] - default * shared.diagonal()[self.peer_group])
        of_touches = departure * unusual[touch_at] - (touched**2 - untouched**2)
        products += np.bincount(self.touch_stratum, of_touches, len(default))
        # Chance can make the sum negative, and recurrence must never narrow an interval.
        return np.maximum(strata.total(products), 0) * self.members.one_customer_in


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
