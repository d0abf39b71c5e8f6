"""Every product's sales by week, as they stood at a cut-off."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from endcap.decision_tree.matrices import ratio

QUARTER, YEAR = 12, 52  # in weeks
MOST_TRAFFIC = 3  # a rush beyond this is for a few products, and says little of the rest


@dataclass(frozen=True)
class History:
    """One entry per product and week with a sale, sorted by both. Products count from 0, and weeks back from 0."""

    product: np.ndarray
    week: np.ndarray
    buyers: np.ndarray  # steadier than units, which one large order can swell
    demand: np.ndarray  # sales, or units in a category without amounts
    product_count: int

    def before(self, weeks: int) -> "History":
        keep = self.week >= weeks
        return History(
            self.product[keep], self.week[keep] - weeks, self.buyers[keep], self.demand[keep], self.product_count
        )

    @cached_property
    def week_count(self) -> int:
        return int(self.week.max(initial=0)) + 1

    @cached_property
    def _weekly_buyers(self) -> np.ndarray:
        return np.bincount(self.week, self.buyers, minlength=self.week_count)

    @cached_property
    def usual_week(self) -> float:
        """The buyers of the median recent week. The oldest may be only part of one."""
        whole = self._weekly_buyers[: max(self.week_count - 1, 1)]
        return float(np.median(whole[whole > 0][:QUARTER])) if whole.any() else 1.0

    @cached_property
    def traffic(self) -> np.ndarray:
        """Each week's trade in usual weeks. It is 0 where the shop or its feed was shut."""
        return np.minimum(self._weekly_buyers / self.usual_week, MOST_TRAFFIC)

    @cached_property
    def first_week(self) -> np.ndarray:
        """Of each product's first sale; -1 if it has none."""
        weeks = np.full(self.product_count, -1)
        np.maximum.at(weeks, self.product, self.week)
        return weeks

    @cached_property
    def last_week(self) -> np.ndarray:
        """Of each product's last sale; `week_count` if it has none."""
        weeks = np.full(self.product_count, self.week_count)
        np.minimum.at(weeks, self.product, self.week)
        return weeks

    def sold_within(self, weeks: float) -> np.ndarray:
        return self.last_week < min(weeks, self.week_count)

    def total(self, values: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """Each product's sum of the entries' values, with a weight for each week."""
        weighted = values if weights is None else values * weights[self.week]
        return np.bincount(self.product, weighted, minlength=self.product_count)

    def window(self, start: int, stop: int) -> np.ndarray:
        """Weights that pick the weeks from `start` to just before `stop`."""
        weeks = np.arange(self.week_count)
        return ((weeks >= start) & (weeks < stop)).astype(float)

    def rate(self, values: np.ndarray, start: int, stop: int) -> np.ndarray:
        """Each product's total in a window, for each usual week of trade."""
        window = self.window(start, stop)
        return ratio(self.total(values, window), window @ self.traffic)


def span_sums(weights: np.ndarray, start: np.ndarray | int, stop: np.ndarray) -> np.ndarray:
    """The sum of the weeks' weights from each start to just before each stop."""
    so_far = np.r_[0, np.cumsum(weights)]
    return so_far[np.clip(stop, 0, len(weights))] - so_far[np.clip(start, 0, len(weights))]
