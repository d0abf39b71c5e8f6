"""What fills a basket: everyday products by taste, their complements, and the odd durable. All give (trip, product)."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.catalogue import find
from endcap.demo.draws import owners, pick_by_row

_FAVOURITES = 6
_PICKS_PER_TRIP = 2.3
_DURABLES_PER_TRIP = 0.03


def pick_everyday(rng: Generator, trips: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    """At least one pick a trip, from the person's favourites or from what people like them buy."""
    weights = _group_weights(rng, products)
    group = (people["lifestyle"] * len(truth.REGION_CATEGORIES) + people["region"]).to_numpy()
    favourites = pick_by_row(rng, weights, group.repeat(_FAVOURITES)).reshape(-1, _FAVOURITES)

    trip = owners(rng.geometric(1 / _PICKS_PER_TRIP, len(trips)))
    person = trips["person"].to_numpy()[trip]
    product = favourites[person, rng.integers(_FAVOURITES, size=len(trip))]
    explores = rng.random(len(trip)) >= truth.FAVOURITE_SHARE
    product[explores] = pick_by_row(rng, weights, group[person[explores]])
    return pd.DataFrame({"trip": trip, "product": product}).drop_duplicates()


def add_complements(rng: Generator, picks: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    added = []
    for names, probability in truth.COMPLEMENTS.items():
        first, second = find(products, names)
        with_first = picks[picks["product"] == first]
        added.append(with_first[rng.random(len(with_first)) < probability].assign(product=second))
    return pd.concat([picks, *added]).drop_duplicates()


def pick_durables(rng: Generator, trips: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    trip = np.flatnonzero(rng.random(len(trips)) < _DURABLES_PER_TRIP)
    picks = pd.DataFrame({"trip": trip, "product": rng.choice(find(products, truth.DURABLES), len(trip))})
    already_owned = picks.assign(person=trips["person"].to_numpy()[trip]).duplicated(["person", "product"])
    return picks[~already_owned]


def _group_weights(rng: Generator, products: pd.DataFrame) -> np.ndarray:
    """The appeal of each product (columns) to each lifestyle in each region (rows)."""
    family = products["family"]
    subcategory, names = pd.factorize(products["subcategory"], use_na_sentinel=False)
    appeal = np.where(products["role"] == "everyday", products["appeal"], 0)
    by_lifestyle = np.array(
        [
            np.where(family.isin(liked), truth.LIFESTYLE_BOOST, 1) * rng.lognormal(0, 0.5, len(names))[subcategory]
            for liked in truth.LIFESTYLE_CATEGORIES.values()
        ]
    )
    by_region = np.array(
        [np.where(family == liked, truth.REGION_BOOST, 1) for liked in truth.REGION_CATEGORIES.values()]
    )
    return (appeal * by_lifestyle[:, None] * by_region[None]).reshape(-1, len(products))
