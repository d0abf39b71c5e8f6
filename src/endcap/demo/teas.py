"""A category with a season, a stock-out, a successor and a product that has no substitute."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.catalogue import find
from endcap.demo.choices import days_on_sale
from endcap.demo.draws import day_number, pick_by_row

_DRINKER_SHARE = 0.4
_TEAS_PER_TRIP = 0.3


def choose_tea(rng: Generator, trips: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    """At most one tea a trip, as (trip, product)."""
    taste = (rng.random(len(people)) / _DRINKER_SHARE)[trips["person"]]
    trip = np.flatnonzero((taste < 1) & (rng.random(len(trips)) < _TEAS_PER_TRIP))
    teas, names = find(products, truth.TEA_APPEAL), np.array(list(truth.TEA_APPEAL))

    days = np.arange(trips["day"].to_numpy().max(initial=0) + 1)[:, None]
    opens, closes = days_on_sale(products.iloc[teas])
    month = (np.datetime64(truth.FIRST_DAY) + days).astype("datetime64[M]").astype(int) % 12 + 1
    is_in_season = (names == truth.SEASONAL) & np.isin(month, truth.SEASON_MONTHS)
    is_missing = (names == truth.OUT_OF_STOCK) & (days >= day_number(truth.OUT_OF_STOCK_FROM))
    appeal = np.array(list(truth.TEA_APPEAL.values())) * np.where(is_in_season, truth.SEASON_BOOST, 1)
    appeal = appeal * ((days >= opens) & (days < closes) & ~is_missing)

    product = teas[pick_by_row(rng, appeal, trips["day"].to_numpy()[trip])]
    product[taste[trip] < truth.NO_SUBSTITUTE_SHARE] = find(products, [truth.NO_SUBSTITUTE])[0]
    return pd.DataFrame({"trip": trip, "product": product})
