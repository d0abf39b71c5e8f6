"""Three ways to turn Yule's Q into distances between the items of a tree."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from endcap.decision_tree.trips import Trips, counts_by_group, row_sizes, weighted_product

HEAVY_BUYER_DISCOUNT = 0.75  # each pair of a customer with k items weighs (k - 1) ** -0.75
SWITCH_WEIGHT = 0.2  # of the evidence; the rest is shared customers
PRIOR_PAIRS = 2.0  # added to both the observed and the expected count
PERIOD_DAYS = 28
SMOOTHING_ROUNDS = 3
UNSMOOTHED_SHARE = 0.02  # keeps the order of merges inside a tight group


class Cells(NamedTuple):
    """A 2x2 table for each pair of a first item (row) and a second (column)."""

    neither: np.ndarray
    second_only: np.ndarray
    first_only: np.ndarray
    both: np.ndarray

    @classmethod
    def from_joint(cls, both: np.ndarray, total: np.ndarray | int) -> "Cells":
        first_only = np.diag(both)[:, None] - both
        return cls(total - both - first_only - first_only.T, first_only.T, first_only, both)

    @property
    def is_undefined(self) -> np.ndarray:
        """Where Q is 0 / 0, as when everyone buys both items."""
        return self.neither * self.both + self.second_only * self.first_only == 0


def yules_q(cells: Cells) -> np.ndarray:
    """(ad - bc) / (ad + bc), and 0, no association, where that is 0 / 0."""
    agree, differ = cells.neither * cells.both, cells.second_only * cells.first_only
    return ratio(agree - differ, agree + differ)


def basket_cells(trips: Trips) -> Cells:
    """The article's four counts: the category baskets of the customers who bought either item."""
    bought = _bought(trips)
    customer_baskets = np.bincount(trips.customer_index[trips.trip_starts[:-1]], minlength=bought.shape[0])
    of_both = weighted_product(bought, bought, customer_baskets)
    of_either = np.diag(of_both)[:, None] + np.diag(of_both) - of_both
    return Cells.from_joint((trips.by_trip.T @ trips.by_trip).toarray(), of_either)


def customer_cells(trips: Trips) -> Cells:
    bought = _bought(trips)
    return Cells.from_joint((bought.T @ bought).toarray(), bought.shape[0])


def adjusted_q(trips: Trips) -> np.ndarray:
    """Yule's (r - 1) / (r + 1), where r is observed over expected shared customers and switches, shrunk towards 1.

    Two items are expected to meet only as far as they were on sale in the same stores and periods.
    """
    bought, switches = _bought(trips), trips.switches
    other_items = row_sizes(bought) - 1.0
    weights = np.maximum(other_items, 1) ** -HEAVY_BUYER_DISCOUNT
    pairs = other_items * (other_items + 1)
    shared = weighted_product(bought, bought, weights * ratio(pairs.sum(), weights @ pairs))
    np.fill_diagonal(shared, 0)

    first, last = trips.customer_starts[:-1], trips.customer_starts[1:] - 1
    home_store = np.unique(trips.store[last], return_inverse=True)[1]
    same_stores = _overlap(counts_by_group(bought, home_store))
    same_cohorts = _overlap(counts_by_group(bought, _period((trips.day[first] + trips.day[last]) // 2)))
    period = _period(switches.day)
    same_periods = _overlap(counts_by_group(switches.dropped, period) + counts_by_group(switches.taken, period))

    switched = switches.counts + switches.counts.T
    switched *= SWITCH_WEIGHT * ratio(shared.sum(), switched.sum())
    shared *= 1 - SWITCH_WEIGHT
    observed = shared + switched
    expected = _expected(shared, same_stores * same_cohorts) + _expected(switched, same_stores * same_periods)
    return (observed - expected) / (observed + expected + 2 * PRIOR_PAIRS)


def profiles(q: np.ndarray) -> np.ndarray:
    """Each item's row of Q at unit length. An item is taken to be as close to itself as to its closest substitute."""
    rows = q.astype(np.float32)
    np.fill_diagonal(rows, rows.max(axis=1))
    return _unit_rows(rows)


def adjusted_distances(trips: Trips, min_pair_baskets: int) -> np.ndarray:
    """1 - the cosine of two profiles, after each has been averaged with those like it to cancel noise."""
    rows = profiles(adjusted_q(trips))
    cosine = unsmoothed = rows @ rows.T
    for _ in range(SMOOTHING_ROUNDS):
        pull = np.maximum(cosine, 0)
        pull *= pull * pull
        rows = _unit_rows(ratio(pull, np.sqrt(pull.sum(axis=0))) @ rows)  # so that no large group swallows a small one
        cosine = rows @ rows.T
    return np.maximum(1 - (1 - UNSMOOTHED_SHARE) * cosine - UNSMOOTHED_SHARE * unsmoothed, 0)


def customer_distances(trips: Trips, min_pair_baskets: int) -> np.ndarray:
    """1 - Q over customers: items that the same people buy are close."""
    return 1 - yules_q(customer_cells(trips))


def basket_distances(trips: Trips, min_pair_baskets: int) -> np.ndarray:
    """The article's 1 + Q over baskets: items never bought together are close. A thin pair gets the neutral 1."""
    cells = basket_cells(trips)
    return np.where(sum(cells) >= min_pair_baskets, 1 + yules_q(cells), 1.0)


METHODS: dict[str, Callable[[Trips, int], np.ndarray]] = {
    "adjusted_q": adjusted_distances,
    "customer_q": customer_distances,
    "basket_q": basket_distances,
}


def ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    """Top over bottom, where top is 0 whenever bottom is; 0 / 0 is 0."""
    return np.divide(top, bottom + (bottom == 0))


def _bought(trips: Trips) -> sparse.csr_array:
    counts = trips.by_customer
    return sparse.csr_array((np.ones(counts.nnz), counts.indices, counts.indptr), shape=counts.shape)


def _period(day: np.ndarray) -> np.ndarray:
    return np.unique(day // PERIOD_DAYS, return_inverse=True)[1]


def _overlap(counts: np.ndarray) -> np.ndarray:
    """How much more than at random two items are on sale in the same groups (stores or periods; rows of `counts`).

    An item that a group never bought counts as missing there only as far as a sale was to be expected.
    """
    weight = ratio(counts.sum(axis=1, keepdims=True), counts.sum())
    is_on_sale = np.where(counts > 0, 1, np.exp(weight * counts.sum(axis=0) / -3))
    relative = ratio(is_on_sale, (weight * is_on_sale).sum(axis=0))
    return (relative * weight).T @ relative


def _expected(observed: np.ndarray, overlap: np.ndarray) -> np.ndarray:
    """The same total of pairs, dealt out by each item's own total and by the chance to meet."""
    totals = observed.sum(axis=1)
    expected = np.outer(totals, totals) * overlap
    np.fill_diagonal(expected, 0)
    return expected * ratio(totals.sum(), expected.sum())


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return ratio(rows, np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None])
