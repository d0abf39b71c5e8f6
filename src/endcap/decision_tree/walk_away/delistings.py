"""An item has left the shelf if it sold for a good while, and has since missed more sales than chance explains."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from endcap.decision_tree.trips import Trips

MIN_DAYS_ON_SALE = 84
MIN_DAYS_GONE = 56
MIN_MISSED_SALES = 30  # at its earlier rate; fewer could be a slow seller's quiet spell
SAME_REVIEW_DAYS = 28  # items that left this close together are one delisting
WINDOW_DAYS = 182  # compared on each side of it


class Delisting(NamedTuple):
    day: int  # the leavers' last on sale
    leavers: np.ndarray  # a flag for each item
    stayers: np.ndarray  # those on sale well before that day, and to the end of the window after it


def find_delistings(trips: Trips) -> Iterator[Delisting]:
    """Earliest first."""
    if not len(trips.day):
        return
    today = trips.day.max()
    first_sold, last_sold = np.full(trips.item_count, today), np.full(trips.item_count, trips.day.min())
    np.minimum.at(first_sold, trips.item, trips.day)
    np.maximum.at(last_sold, trips.item, trips.day)

    is_late_sale = trips.day > last_sold[trips.item] - MIN_DAYS_ON_SALE
    days_gone = today - last_sold
    missed_sales = np.bincount(trips.item[is_late_sale], minlength=trips.item_count) * days_gone / MIN_DAYS_ON_SALE
    has_left = (
        (last_sold - first_sold >= MIN_DAYS_ON_SALE) & (days_gone >= MIN_DAYS_GONE) & (missed_sales >= MIN_MISSED_SALES)
    )

    while has_left.any():
        leavers = has_left & (last_sold <= last_sold[has_left].min() + SAME_REVIEW_DAYS)
        day = int(last_sold[leavers].max())
        window_end = min(day + WINDOW_DAYS, today)
        yield Delisting(
            day, leavers, stayers=(first_sold <= day - MIN_DAYS_ON_SALE) & (last_sold > window_end - SAME_REVIEW_DAYS)
        )
        has_left &= ~leavers
