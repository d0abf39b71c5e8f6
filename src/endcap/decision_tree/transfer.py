"""Where an item's demand goes when the item does."""

from typing import NamedTuple

import numpy as np

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.matrices import ratio
from endcap.decision_tree.trips import Trips

HALF_LIVES = (7, 60)  # in days: half of an item's pull is its latest week, and half its season
PRIOR_BUYERS = 150  # an item's own buyers outweigh the prior once there are more than this
LIKENESS_PULL = 2.0
SWITCH_WEIGHT = 0.2  # of one counted switch, against one buyer
PRIOR_TRIPS = 20


class Transfer(NamedTuple):
    destinations: np.ndarray
    readiness: np.ndarray

    @classmethod
    def of(cls, trips: Trips, is_on_sale: np.ndarray, likeness: Likeness) -> "Transfer":
        return cls(destinations(trips, is_on_sale, likeness), readiness_to_switch(trips))

    def shares(self, level: float) -> tuple[np.ndarray, np.ndarray]:
        """The shares that move to each item, and the share that walks away.

        That is `level` at average loyalty, with odds that rise with loyalty, and all where nothing else is on sale.
        """
        walks = np.where(self.destinations.any(axis=1), level / (level + (1 - level) * self.readiness), 1)
        return self.destinations * (1 - walks)[:, None], walks


def destinations(trips: Trips, is_on_sale: np.ndarray, likeness: Likeness) -> np.ndarray:
    """Of the demand that an item (row) leaves in the category, the share of each other item on sale (column).

    The evidence is what else its buyers buy, and their counted switches, both brought up to date by what people have
    been switching to lately. The prior is that recent pull, tilted towards items with a like profile.
    """
    switches, bought = trips.switches, trips.by_customer
    age = switches.day.max(initial=0) - switches.day
    gains = switches.taken.T @ 0.5 ** np.divide.outer(age, HALF_LIVES) + 0.05
    pull = (gains / gains.sum(axis=0)).mean(axis=1) * is_on_sale

    shared = _without_diagonal(((bought / bought.sum(axis=1)[:, None]).T @ bought).toarray())
    buyers = np.bincount(bought.indices, minlength=trips.item_count)[:, None]
    switched = switches.counts + switches.counts.T
    trend = pull / (switched.sum(axis=0) + 0.5)
    trend = ratio(trend, np.average(trend, weights=switched.sum(axis=0) + 0.5))
    prior = _without_diagonal(pull * np.exp(LIKENESS_PULL * likeness.cosines()))

    evidence = buyers * _shares(shared * ratio(pull, shared.sum(axis=0) + 1e-3)) + SWITCH_WEIGHT * switched * trend
    return _shares(evidence + PRIOR_BUYERS * _shares(prior))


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


def _shares(weights: np.ndarray) -> np.ndarray:
    return ratio(weights, weights.sum(axis=1, keepdims=True))
