"""Readings of the walk-away share, and their mean weighted by precision."""

import operator
from collections.abc import Iterable, Mapping
from typing import NamedTuple

MIN_ITEMS = 3
SETTING_SPREAD = 0.2  # how far the assumed share may be from the truth, as a standard deviation
CATEGORY_SPREAD = 0.1  # and how far one category's share is from the others'


class Exits(NamedTuple):
    """Evidence that adds up over readings and trees."""

    item_count: int = 0
    reading_count: int = 0
    precision: float = 0.0
    weighted_share: float = 0.0  # the sum of precision x share
    weighted_square: float = 0.0

    @classmethod
    def from_reading(cls, lost: float, at_stake: float, variance: float) -> "Exits":
        """The share is lost / at_stake, and `variance` is that of `lost`."""
        if min(at_stake, variance) <= 0:
            return cls()
        return cls(0, 1, at_stake**2 / variance, lost * at_stake / variance, lost**2 / variance)

    def estimate(self, spread: float = 0.0) -> tuple[float, float]:
        """The share and its precision, which falls where the readings disagree more than they should (Birge, 1932)."""
        if self.item_count < MIN_ITEMS or self.precision < 1e-6:
            return 0.0, 0.0
        share = self.weighted_share / self.precision
        disagreement = (self.weighted_square - share * self.weighted_share) / max(self.reading_count - 1, 1)
        return share, 1 / (max(disagreement, 1) / self.precision + spread**2)


class WalkAway(NamedTuple):
    share: float
    source: str
    standard_error: float | None = None
    exit_count: int | None = None


def pooled(exits: Iterable[Exits]) -> Exits:
    return Exits(*(sum(column) for column in zip(Exits(), *exits, strict=True)))


def walk_away_by_category(exits: Mapping[str, Exits], assumed: float) -> dict[str, WalkAway]:
    """A category's own readings, the other categories' and the setting, each weighted by its precision."""
    of_shop, fits = pooled(exits.values()), {}
    for category, own in exits.items():
        others = Exits._make(map(operator.sub, of_shop, own))
        estimates = [own.estimate(), others.estimate(CATEGORY_SPREAD), (assumed, SETTING_SPREAD**-2)]
        weights = [weight for _, weight in estimates]
        share = sum(share * weight for share, weight in estimates) / sum(weights)
        if weights[0] + weights[1] < weights[2]:
            fits[category] = WalkAway(assumed, "setting")
        else:
            source, found = ("fitted_category", own) if weights[0] > weights[1] else ("fitted_shop", of_shop)
            fits[category] = WalkAway(min(max(share, 0.01), 0.99), source, sum(weights) ** -0.5, found.item_count)
    return fits
