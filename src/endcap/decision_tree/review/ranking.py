"""The order in which products could go, and where to draw the line."""

import numpy as np
import pandas as pd

from endcap.decision_tree.matrices import group_sums
from endcap.decision_tree.review.choice import Shelf


def is_last_of_kind(shelf: Shelf) -> np.ndarray:
    """Each kind's best seller, which is the one to keep."""
    order = np.lexsort((-shelf.demand, shelf.kind))
    is_best = np.zeros(len(order), dtype=bool)
    is_best[order] = np.diff(shelf.kind[order], prepend=-1) != 0
    return is_best


def cheapest_first(shelf: Shelf, is_free: np.ndarray, reach: np.ndarray, budget: float) -> np.ndarray:
    """The free products by category, each time the one that loses least where it is stocked, given those before it.

    A kind's products go in the order of their loss alone. Those that would alone lose more than the share `budget` of
    the category's demand go last, however little margin they make.
    """
    alone, free = shelf.alone(), np.flatnonzero(is_free)
    is_dear = shelf.demand * alone.walks_away > budget * group_sums(shelf.category, shelf.demand)
    loss = np.round(shelf.demand * (shelf.worth - alone.worth_kept) / reach, 9)
    order = free[np.lexsort((loss[free], is_dear[free], shelf.kind[free]))]
    steps = pd.Series(np.round(shelf.in_turn(order).worth / reach[order], 9))
    price = steps.groupby([shelf.kind[order], is_dear[order]]).cummax()
    return order[np.lexsort((price, is_dear[order], shelf.category[order]))]


def lowest_first(shelf: Shelf, is_free: np.ndarray, values: np.ndarray) -> np.ndarray:
    """A plain sort of the free products, by category."""
    free = np.flatnonzero(is_free)
    return free[np.lexsort((values[free], shelf.category[free]))]


def ranks(shelf: Shelf, order: np.ndarray) -> np.ndarray:
    """Of each product in `order`, from 1 in its category."""
    categories = shelf.category[order]
    return 1 + np.arange(len(order)) - np.searchsorted(categories, categories)


def is_within_budget(shelf: Shelf, order: np.ndarray, demand_lost: np.ndarray, budget: float) -> np.ndarray:
    """Whether all of `order` up to each product loses no more than that share of its category's demand."""
    so_far = pd.Series(np.maximum(demand_lost, 0)).groupby(shelf.category[order]).cumsum().to_numpy()
    return so_far < budget * group_sums(shelf.category, shelf.demand)[order]
