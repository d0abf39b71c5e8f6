"""What shoppers' own trips say of where an item's demand goes, and of how readily it goes anywhere."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.matrices import ratio, row_shares
from endcap.decision_tree.trips import Trips

SALES_WEIGHTS = {60: 0.75, 4: 0.2}  # in the logit, of an item's sales at each half-life in days
LIKENESS_WEIGHT, HABIT_WEIGHT, SWITCH_WEIGHT = 0.8, 0.5, 0.5
HOLDING_HALF_LIFE, HABIT_HALF_LIFE = 45, 90
PRIOR_HOLDERS, PRIOR_SWITCHES, PRIOR_TRIPS = 6, 200, 20


class Transfer(NamedTuple):
    destinations: np.ndarray
    readiness: np.ndarray

    @classmethod
    def of(cls, trips: Trips, likeness: Likeness) -> "Transfer":
        return cls(destinations(trips, likeness).astype(np.float32), readiness_to_switch(trips))


def destinations(trips: Trips, likeness: Likeness) -> np.ndarray:
    """A conditional logit: the share of each other item (column) among those who switch from an item (row).

    An item draws by its recent sales, by a like profile, and by how far two kinds of evidence favour it over its market
    share: the habits of those who took the row's item on their latest trip, and counted switches.
    """
    age, count = trips.day.max(initial=0) - trips.day, trips.item_count
    sales = np.bincount(trips.item, minlength=count)
    floor = 0.5 * ratio(sales, sales.mean()) + 0.1
    recent = {days: np.bincount(trips.item, 0.5 ** (age / days), count) + floor for days in SALES_WEIGHTS}
    market = row_shares(_without_diagonal(np.tile(recent[60], (count, 1))))

    def log_lift(evidence: np.ndarray, prior: float) -> np.ndarray:
        evidence = _without_diagonal(evidence)
        expected = (evidence.sum(axis=1, keepdims=True) + prior) * market
        return np.log((evidence + prior * market + 1e-12) / (expected + 1e-12))

    def by_customer(weights: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array((weights, (trips.customer_index, trips.item)), shape=(trips.customer_count, count))

    is_held = trips.basket == trips.basket[trips.customer_starts[1:] - 1][trips.customer_index]
    habit = 0.5 ** (age / HABIT_HALF_LIFE)
    habit /= np.bincount(trips.customer_index, habit)[trips.customer_index] + 2
    holders_habits = (by_customer(is_held * 0.5 ** (age / HOLDING_HALF_LIFE)).T @ by_customer(habit)).toarray()
    utility = (
        sum(weight * np.log(recent[days]) for days, weight in SALES_WEIGHTS.items())
        + LIKENESS_WEIGHT * likeness.cosines()
        + HABIT_WEIGHT * log_lift(holders_habits, PRIOR_HOLDERS)
        + SWITCH_WEIGHT * log_lift(trips.switches.counts + trips.switches.counts.T, PRIOR_SWITCHES)
    )
    return row_shares(_without_diagonal(np.exp(utility)))


def readiness_to_switch(trips: Trips) -> np.ndarray:
    """How often each item's buyers drop it on their next trip, against the category's average."""
    has_next_trip = np.diff(trips.customer[trips.trip_starts[:-1]], append=-1) == 0
    chances = trips.by_trip.T @ has_next_trip.astype(float)
    dropped = trips.switches.dropped.sum(axis=0)
    usual = (dropped.sum() + 1) / (chances.sum() + 2)
    return (dropped + PRIOR_TRIPS * usual) / (chances + PRIOR_TRIPS) / usual


def _without_diagonal(matrix: np.ndarray) -> np.ndarray:
    np.fill_diagonal(matrix, 0)
    return matrix
