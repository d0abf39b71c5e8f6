"""Nested choice within a category, on a shelf that changes during the year."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.draws import day_number, pick, pick_by_row

_BUYER_SHARE = 0.72


def choose_in_category(
    rng: Generator, trips: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame, category: str
) -> pd.DataFrame:
    """At most one item of the category a trip, as (trip, product)."""
    items = products[products["category"] == category]
    appeal = items["appeal"].to_numpy() ** 0.3  # evened out, so that every item has enough buyers to be placed
    preferences = _preferences(items, appeal, category)
    own_item = pick(rng, appeal, len(people))
    need = (rng.random(len(people)) < _BUYER_SHARE) * rng.beta(2, 2, len(people))

    trip = np.flatnonzero(rng.random(len(trips)) < need[trips["person"]])
    day, own_item = trips["day"].to_numpy()[trip], own_item[trips["person"].to_numpy()[trip]]
    item = pick_by_row(rng, preferences, own_item)

    opens, closes = days_on_sale(items)
    # First settle what they would have bought with no delisting, so that the planted share of just that walks away.
    while (unlaunched := day < opens[item]).any():
        item[unlaunched] = pick_by_row(rng, preferences, own_item[unlaunched])
    walks_away = (day >= closes[item]) & (rng.random(len(trip)) < truth.WALK_AWAY_SHARE)
    while (missing := (day < opens[item]) | (day >= closes[item])).any():
        item[missing] = pick_by_row(rng, preferences, own_item[missing])
    return pd.DataFrame({"trip": trip, "product": items.index[item].astype(np.int32)})[~walks_away]


def days_on_sale(products: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each product's first day on the shelf, and its first day off it."""
    names = products["product_name"]
    arrivals = {truth.LAUNCHED: truth.LAUNCHED_ON, truth.SUCCESSOR: truth.REPLACED_ON}
    departures = dict.fromkeys(truth.DELISTED, truth.DELISTED_ON) | {truth.REPLACED: truth.REPLACED_ON}
    opens, closes = (
        names.map({name: day_number(day) for name, day in each.items()}) for each in (arrivals, departures)
    )
    return opens.fillna(0).to_numpy(), closes.fillna(np.inf).to_numpy()


def _preferences(items: pd.DataFrame, appeal: np.ndarray, category: str) -> np.ndarray:
    """The chance of choosing each item (columns) for someone loyal to the nest and subnest of each item (rows)."""
    first, second = (items[attribute].to_numpy() for attribute in truth.CHOICE_ORDER[category][:2])
    same_nest = first[:, None] == first
    same_subnest = same_nest & (second[:, None] == second)
    subnest, nest = (appeal * same / (same @ appeal)[:, None] for same in (same_subnest, same_nest))
    loyal = truth.SUBNEST_LOYALTY * subnest + (1 - truth.SUBNEST_LOYALTY) * nest
    return truth.NEST_LOYALTY * loyal + (1 - truth.NEST_LOYALTY) * appeal / appeal.sum()
