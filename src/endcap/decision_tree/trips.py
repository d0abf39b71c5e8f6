"""One tree's purchases as a sparse trips-by-items matrix, and the counts that follow from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from endcap.decision_tree.matrices import row_sizes, run_numbers, run_starts, weighted_product


@dataclass(frozen=True)
class Trips:
    """One entry per basket and item, sorted by customer, then time, basket and item. Items count from 0."""

    customer: np.ndarray
    basket: np.ndarray
    item: np.ndarray
    store: np.ndarray
    day: np.ndarray
    item_count: int

    def where(self, keep: np.ndarray) -> "Trips":
        columns = (self.customer, self.basket, self.item, self.store, self.day)
        customer, basket, item, store, day = (column[keep] for column in columns)
        return Trips(customer, basket, item, store, day, self.item_count)

    @cached_property
    def customer_starts(self) -> np.ndarray:
        return run_starts(self.customer)

    @cached_property
    def trip_starts(self) -> np.ndarray:
        return run_starts(self.basket)

    @property
    def customer_count(self) -> int:
        return len(self.customer_starts) - 1

    @cached_property
    def customer_index(self) -> np.ndarray:
        """Each entry's customer, counted from 0."""
        return run_numbers(self.customer_starts)

    @cached_property
    def by_trip(self) -> sparse.csr_array:
        """1 where the trip (row) holds the item (column)."""
        return self._rows(self.trip_starts)

    @cached_property
    def by_customer(self) -> sparse.csr_array:
        """The number of trips on which the customer (row) bought the item (column)."""
        counts = self._rows(self.customer_starts)
        counts.sum_duplicates()
        return counts

    @cached_property
    def bought(self) -> sparse.csr_array:
        """1 where the customer (row) ever bought the item (column)."""
        counts = self.by_customer
        return sparse.csr_array((np.ones(counts.nnz), counts.indices, counts.indptr), shape=counts.shape)

    @cached_property
    def switches(self) -> "Switches":
        """What each customer dropped and took up between one trip and the next. Items in both trips are neither."""
        trip = run_numbers(self.trip_starts)
        trip_customer = self.customer[self.trip_starts[:-1]]
        continues = np.r_[False, trip_customer[1:] == trip_customer[:-1], False]

        cell = trip * self.item_count + self.item
        in_next_trip = np.minimum(np.searchsorted(cell, cell + self.item_count), len(cell) - 1)
        is_kept = cell[in_next_trip] == cell + self.item_count
        is_dropped, is_taken = continues[trip + 1] & ~is_kept, continues[trip]
        is_taken[in_next_trip[is_kept]] = False

        later_trips = np.arange(len(trip_customer) + 1)
        return Switches(
            dropped=self._rows(np.searchsorted(trip[is_dropped] + 1, later_trips), is_dropped),
            taken=self._rows(np.searchsorted(trip[is_taken], later_trips), is_taken),
            day=self.day[self.trip_starts[:-1]],
        )

    def _rows(self, starts: np.ndarray, keep: np.ndarray | slice = slice(None)) -> sparse.csr_array:
        items = self.item[keep]
        shape = (len(starts) - 1, self.item_count)
        return sparse.csr_array((np.ones(len(items)), items, starts), shape=shape, copy=True)


@dataclass(frozen=True)
class Switches:
    """A row for each trip: the items of the customer's previous trip that it lacks, and those that it adds."""

    dropped: sparse.csr_array
    taken: sparse.csr_array
    day: np.ndarray

    @cached_property
    def counts(self) -> np.ndarray:
        """Switches from each item (row) to each other. Two items swapped for two others count as two, not four."""
        pairs = row_sizes(self.dropped) * row_sizes(self.taken)
        return weighted_product(self.dropped, self.taken, np.maximum(pairs, 1) ** -0.5)
