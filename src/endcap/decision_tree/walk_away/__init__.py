"""Fits the share of demand that walks away, on items that really left the shelf.

`delistings` groups them. Each gives two readings of the share, as demand lost over demand at stake: one `over_time` and
one `across_customers`. The readings are pooled by their precision, which is one over their variance.
"""

import numpy as np

from endcap.decision_tree.trips import Trips
from endcap.decision_tree.walk_away.across_customers import lost_by_customer
from endcap.decision_tree.walk_away.delistings import find_delistings
from endcap.decision_tree.walk_away.over_time import ShopTraffic, lost_over_time
from endcap.decision_tree.walk_away.readings import Exits, pooled, walk_away_by_category

__all__ = ["Exits", "ShopTraffic", "measure_exits", "walk_away_by_category"]


def measure_exits(trips: Trips, is_delisted: np.ndarray, traffic: ShopTraffic) -> Exits:
    readings = []
    lost, at_stake = np.zeros(trips.customer_count), 0.0
    for delisting in find_delistings(trips, is_delisted):
        readings += [Exits(item_count=int(delisting.leavers.sum())), lost_over_time(trips, delisting, traffic)]
        losses, stake = lost_by_customer(trips, delisting)
        lost, at_stake = lost + losses, at_stake + stake
    # The same customers meet every delisting, so those readings are one, with a variance summed by customer.
    return pooled([*readings, Exits.from_reading(lost.sum(), at_stake, variance=float(lost @ lost))])
