"""From picks to receipts. Lines are (person, day, product, quantity); a person has one basket a day in a channel."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.catalogue import find
from endcap.demo.draws import place_in_run, times_on
from endcap.demo.people import STORES_PER_REGION

RETAILERS = tuple(dict.fromkeys(retailer for retailer, _ in truth.REGION_CATEGORIES))
STORE_IDS = (
    *(f"{retailer} Online" for retailer in RETAILERS),
    *(f"{region} {number + 1}" for _, region in truth.REGION_CATEGORIES for number in range(STORES_PER_REGION)),
)
RETAILER_OF_REGION = np.array([RETAILERS.index(retailer) for retailer, _ in truth.REGION_CATEGORIES])
_HOME_STORE_LOYALTY = 0.8
_RETURN_DAYS = 14


def to_lines(rng: Generator, picks: pd.DataFrame, trips: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    product = picks["product"].to_numpy(np.int32)
    is_durable = (products["role"] == "durable").to_numpy()[product]
    quantity = np.where(is_durable, 1, rng.geometric(0.8, len(picks))).astype(np.int32)
    return trips.take(picks["trip"]).assign(product=product, quantity=quantity).reset_index(drop=True)


def add_untidy_lines(rng: Generator, lines: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    """Add voids, returns and carrier bags. Only everyday lines are undone, which leaves the other truths exact."""
    is_everyday = (products["role"] == "everyday").to_numpy()[lines["product"]]
    luck = rng.random(len(lines))
    is_void = is_everyday & (luck > 1 - truth.VOID_SHARE)
    returned = lines[is_everyday & (luck < truth.RETURN_SHARE)]
    delay = rng.integers(1, _RETURN_DAYS + 1, len(returned), dtype=np.int32)
    returns = returned.assign(day=returned["day"] + delay, quantity=-returned["quantity"])

    baskets = lines.drop_duplicates(["person", "day"])
    bags = baskets[rng.random(len(baskets)) < truth.CARRIER_BAG_SHARE]
    bags = bags.assign(product=find(products, [truth.CARRIER_BAG])[0], quantity=np.int32(1))
    return pd.concat([lines.assign(quantity=lines["quantity"].mask(is_void, 0)), returns, bags], ignore_index=True)


def ring_up(rng: Generator, lines: pd.DataFrame, people: pd.DataFrame, *, online: bool) -> pd.DataFrame:
    """Give each basket of one channel a time, a store and a receipt number that restarts by store and day."""
    keys, basket = np.unique(lines["day"].to_numpy(np.int64) * len(people) + lines["person"], return_inverse=True)
    day, person = np.divmod(keys, len(people))
    time = times_on(rng, day)

    region = people["region"].to_numpy()[person]
    if online:
        store = RETAILER_OF_REGION[region]
    else:
        stays_home = rng.random(len(keys)) < _HOME_STORE_LOYALTY
        any_store = rng.integers(STORES_PER_REGION, size=len(keys))
        branch = np.where(stays_home, people["home_store"].to_numpy()[person], any_store)
        store = len(RETAILERS) + region * STORES_PER_REGION + branch

    order = np.lexsort((time, store, day))
    receipt = np.empty(len(keys), dtype=np.int32)
    receipt[order] = place_in_run((day * len(STORE_IDS) + store)[order])
    return lines.assign(time=time[basket], store=store.astype(np.int8)[basket], receipt=receipt[basket])
