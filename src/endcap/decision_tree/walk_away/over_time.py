"""If demand walks away, the category loses ground against the rest of the shop.

A category that swings with the seasons says little this way. Its swing enters the variance, so it counts for little.
"""

from typing import NamedTuple

import numpy as np

from endcap.decision_tree.trips import Trips
from endcap.decision_tree.walk_away.delistings import WINDOW_DAYS, Delisting
from endcap.decision_tree.walk_away.readings import Exits

BLOCK_DAYS = 28
BLOCKS_A_SIDE = WINDOW_DAYS // BLOCK_DAYS


class ShopTraffic(NamedTuple):
    """The lines of all categories on each day that has any."""

    days: np.ndarray
    lines: np.ndarray


def lost_over_time(trips: Trips, delisting: Delisting, traffic: ShopTraffic) -> Exits:
    """A block's rate is the category's lines for each line of the rest of the shop.

    What is lost is the fall in the mean rate. What was at stake is the leavers' own rate before.
    """
    edges = delisting.day + 0.5 + BLOCK_DAYS * np.arange(-BLOCKS_A_SIDE, BLOCKS_A_SIDE + 1)
    own_lines = np.histogram(trips.day, edges)[0]
    leavers_lines = np.histogram(trips.day[delisting.leavers[trips.item]], edges)[0]
    other_lines = np.histogram(traffic.days, edges, weights=traffic.lines)[0] - own_lines

    is_logged = (edges[:-1] >= traffic.days.min() - 1) & (edges[1:] <= traffic.days.max() + 1)
    is_usable = is_logged & (other_lines > 0) & (own_lines > 0)
    is_early = np.arange(2 * BLOCKS_A_SIDE) < BLOCKS_A_SIDE
    before, after = is_usable & is_early, is_usable & ~is_early
    if min(before.sum(), after.sum()) < 2:
        return Exits()

    rates = own_lines / np.maximum(other_lines, 1)
    swing = np.r_[rates[before] - rates[before].mean(), rates[after] - rates[after].mean()]
    chance_variance = np.mean((rates * (1 + rates) / np.maximum(other_lines, 1))[is_usable])  # of a ratio of two counts
    seasonal_variance = max(swing @ swing / (len(swing) - 2) - chance_variance, 0)
    return Exits.from_reading(
        lost=rates[before].mean() - rates[after].mean(),
        at_stake=np.mean(leavers_lines[before] / other_lines[before]),
        # Chance averages out over the blocks of a side. A season does not.
        variance=chance_variance * (1 / before.sum() + 1 / after.sum()) + 2 * seasonal_variance,
    )
