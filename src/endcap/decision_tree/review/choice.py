"""The nested logit (McFadden, 1978), with a nest for each kind of product.

When products that hold the share f of a kind's demand go, the kind keeps (1 - f) ** s of its demand. So the share of
their own demand that leaves the kind is about s while plenty of like products are left, and rises to 1 with the last.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from endcap.decision_tree.matrices import group_sums, ratio

OTHER_KINDS = 0.1  # of the demand that leaves a kind goes to the category's others. The rest walks away


class Outcome(NamedTuple):
    """For one unit of a removed product's demand."""

    stays_in_kind: np.ndarray
    changes_kind: np.ndarray
    worth_kept: np.ndarray

    @property
    def walks_away(self) -> np.ndarray:
        return np.maximum(1 - self.stays_in_kind - self.changes_kind, 0)


class Losses(NamedTuple):
    demand: np.ndarray
    worth: np.ndarray


@dataclass(frozen=True)
class Shelf:
    """The products of any number of categories. Categories and kinds count from 0, and no kind spans two."""

    category: np.ndarray
    kind: np.ndarray
    demand: np.ndarray  # a week
    worth: np.ndarray  # of one unit of demand: the margin rate, or 1
    walk_away: np.ndarray  # the share of its demand that leaves the category while plenty of its kind is left

    def alone(self) -> Outcome:
        """If each product were the only one to go."""
        return self._outcome(self.demand, self.demand * self.worth, self.walk_away, self.demand)

    def together(self, is_removed: np.ndarray) -> Outcome:
        """If all of these went at once. Only their own entries have a meaning."""
        removed = self.demand * is_removed
        demand, worth, walking = (group_sums(self.kind, removed * each) for each in (1, self.worth, self.walk_away))
        walk_away = np.where(demand > 0, ratio(walking, demand), self.walk_away)
        return self._outcome(demand, worth, walk_away, self.demand - removed)

    def in_turn(self, order: np.ndarray) -> Losses:
        """What each product in `order` loses, after those before it have gone."""
        kinds, each = self.kind[order], self.demand[order]
        steps = pd.DataFrame(
            {"demand": each, "worth": each * self.worth[order], "walking": each * self.walk_away[order]}
        )
        so_far = np.zeros((3, len(self.demand)))
        so_far[:, order] = steps.groupby(kinds).cumsum().to_numpy().T
        demand, worth, walking = so_far
        outcome = self._outcome(demand, worth, ratio(walking, demand), self.demand)
        lost = pd.DataFrame({"demand": demand * outcome.walks_away, "worth": worth - demand * outcome.worth_kept})
        lost = lost.iloc[order]
        return Losses(*(lost - lost.groupby(kinds).shift(fill_value=0)).to_numpy().T)

    def _outcome(self, demand: np.ndarray, worth: np.ndarray, walk_away: np.ndarray, left: np.ndarray) -> Outcome:
        """Given what is removed from each product's kind, and the demand `left` for the products of other kinds."""

        def elsewhere(values: np.ndarray) -> np.ndarray:
            return group_sums(self.category, values) - group_sums(self.kind, values)

        kind_demand, other_demand = group_sums(self.kind, self.demand), elsewhere(left)
        to_others = OTHER_KINDS * (other_demand > 1e-9)
        gone = np.clip(np.where(kind_demand > 0, ratio(demand, kind_demand), 1), 1e-6, 1)
        steepness = np.clip(walk_away / (1 - to_others), 1e-6, 1)
        leaves_kind = np.minimum((1 - (1 - gone) ** steepness) / gone, 1)
        like_worth = ratio(group_sums(self.kind, self.demand * self.worth) - worth, kind_demand - demand)
        stays, changes = 1 - leaves_kind, leaves_kind * to_others
        return Outcome(stays, changes, stays * like_worth + changes * ratio(elsewhere(left * self.worth), other_demand))
