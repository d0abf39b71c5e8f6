"""Groups the items that were delisted into the reviews that removed them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from endcap.decision_tree.trips import Trips

MIN_DAYS_ON_SALE = 84
SAME_REVIEW_DAYS = 28  # items that left this close together are one delisting
WINDOW_DAYS = 182  # compared on each side of it


class Delisting(NamedTuple):
    day: int  # the leavers' last on sale
    leavers: np.ndarray  # a flag for each item
    stayers: np.ndarray  # those on sale well before that day, and to the end of the window after it


def find_delistings(trips: Trips, is_delisted: np.ndarray) -> Iterator[Delisting]:
    """Earliest first."""
    if not (len(trips.day) and is_delisted.any()):
        return
    today = trips.day.max()
    first_sold, last_sold = np.full(trips.item_count, today), np.full(trips.item_count, trips.day.min())
    np.minimum.at(first_sold, trips.item, trips.day)
    np.maximum.at(last_sold, trips.item, trips.day)

    waiting = is_delisted.copy()
    while waiting.any():
        leavers = waiting & (last_sold <= last_sold[waiting].min() + SAME_REVIEW_DAYS)
        day = int(last_sold[leavers].max())
        window_end = min(day + WINDOW_DAYS, today)
        yield Delisting(
            day, leavers, stayers=(first_sold <= day - MIN_DAYS_ON_SALE) & (last_sold > window_end - SAME_REVIEW_DAYS)
        )
        waiting &= ~leavers
