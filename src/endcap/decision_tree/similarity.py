"""Plain Yule's Q over baskets and over customers, and the methods that a tree can be grown by."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from endcap.decision_tree.adjusted import adjusted_distances
from endcap.decision_tree.matrices import ratio, weighted_product
from endcap.decision_tree.trips import Trips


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
    """The published four counts: the category baskets of the customers who bought either item."""
    bought = trips.bought
    customer_baskets = np.bincount(trips.customer_index[trips.trip_starts[:-1]], minlength=bought.shape[0])
    of_both = weighted_product(bought, bought, customer_baskets)
    of_either = np.diag(of_both)[:, None] + np.diag(of_both) - of_both
    return Cells.from_joint((trips.by_trip.T @ trips.by_trip).toarray(), of_either)


def customer_cells(trips: Trips) -> Cells:
    bought = trips.bought
    return Cells.from_joint((bought.T @ bought).toarray(), bought.shape[0])


def customer_distances(trips: Trips, min_pair_baskets: int) -> np.ndarray:
    """1 - Q over customers: items that the same people buy are close."""
    return 1 - yules_q(customer_cells(trips))


def basket_distances(trips: Trips, min_pair_baskets: int) -> np.ndarray:
    """The published 1 + Q over baskets: items never bought together are close. A thin pair gets the neutral 1."""
    cells = basket_cells(trips)
    return np.where(sum(cells) >= min_pair_baskets, 1 + yules_q(cells), 1.0)


METHODS: dict[str, Callable[[Trips, int], np.ndarray]] = {
    "adjusted_q": adjusted_distances,
    "customer_q": customer_distances,
    "basket_q": basket_distances,
}
