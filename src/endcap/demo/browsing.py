"""Store purchases of the brands with a planted browse effect. Nothing else sells these brands."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.clicks import VIEW
from endcap.demo.draws import DAY, month_starts
from endcap.demo.people import GENDERS


def buy_after_browsing(
    rng: Generator, events: pd.DataFrame, trips: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame, days: int
) -> pd.DataFrame:
    """Lines drawn month by month from the logistic model that `truth` describes."""
    starts = month_starts(days)
    shape = (len(starts) + 1, len(people))
    # Row m holds what happened in the month before m.
    following_month = np.searchsorted(starts * DAY, events["time"], side="right")
    cell = np.ravel_multi_index((following_month, events["person"]), shape)
    activity = np.bincount(cell, minlength=np.prod(shape)).reshape(shape)
    activity_ratio = (1 + np.minimum(activity, truth.ACTIVITY_CAP)) ** truth.ACTIVITY_EXPONENT

    purchases = []
    for brand, by_gender in truth.BROWSE_ODDS_RATIOS.items():
        items = np.flatnonzero(products["brand"] == brand).astype(np.int32)
        viewed = np.zeros(shape, dtype=bool)
        viewed.flat[cell[(events["type"] == VIEW) & events["product"].isin(items)]] = True
        browse_ratio = np.array([by_gender[gender] for gender in GENDERS])[people["gender"]]
        own_odds = np.full(len(people), truth.BROWSE_BASE_ODDS[brand])
        for month in range(len(starts) - 1):
            odds = own_odds * activity_ratio[month] * np.where(viewed[month], browse_ratio, 1)
            buyers = np.flatnonzero(rng.random(len(people)) < odds / (1 + odds)).astype(np.int32)
            own_odds[buyers] = truth.BROWSE_BASE_ODDS[brand] * truth.EARLIER_PURCHASE_ODDS_RATIO
            purchases.append(
                pd.DataFrame({"person": buyers, "month": month, "product": rng.choice(items, len(buyers))})
            )
    return _join_a_trip(rng, pd.concat(purchases), trips, starts)


def _join_a_trip(rng: Generator, purchases: pd.DataFrame, trips: pd.DataFrame, starts: np.ndarray) -> pd.DataFrame:
    """Put each purchase on one of the buyer's store trips that month, or on a day of its own if there is none."""
    in_store = trips.loc[~trips["is_online"], ["person", "day"]].sample(frac=1, random_state=rng)
    in_store["month"] = np.searchsorted(starts, in_store["day"], side="right") - 1
    lines = purchases.merge(in_store.drop_duplicates(["person", "month"]), how="left", on=["person", "month"])
    month = lines.pop("month").to_numpy()
    any_day = pd.Series(rng.integers(starts[month], starts[month + 1]))
    return lines.assign(day=lines["day"].fillna(any_day).astype(np.int32), quantity=np.int32(1))
