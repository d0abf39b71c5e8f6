"""Readings of the walk-away share, and their mean weighted by precision."""

from collections.abc import Iterable
from typing import NamedTuple

MAX_STANDARD_ERROR = 0.1
MIN_ITEMS = 3


class Exits(NamedTuple):
    """Evidence that adds up over readings and trees."""

    item_count: int = 0
    precision: float = 0.0
    weighted_share: float = 0.0  # the sum of precision x share

    @classmethod
    def from_reading(cls, lost: float, at_stake: float, variance: float) -> "Exits":
        """The share is lost / at_stake, and `variance` is that of `lost`."""
        if min(at_stake, variance) <= 0:
            return cls()
        return cls(precision=at_stake**2 / variance, weighted_share=lost * at_stake / variance)

    @property
    def share(self) -> float:
        """Noise can carry the estimate past what a share can be."""
        return min(max(self.weighted_share / self.precision, 0.01), 0.99)

    @property
    def standard_error(self) -> float:
        return self.precision**-0.5

    @property
    def is_enough(self) -> bool:
        return self.item_count >= MIN_ITEMS and self.precision >= MAX_STANDARD_ERROR**-2


def pooled(exits: Iterable[Exits]) -> Exits:
    return Exits(*(sum(column) for column in zip(Exits(), *exits, strict=True)))
