"""A randomised campaign with a known effect."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.catalogue import find
from endcap.demo.draws import day_number


def draw_arms(rng: Generator, people: pd.DataFrame) -> np.ndarray:
    """Whether each person is contacted. Guests never are."""
    return people["is_customer"].to_numpy() & (rng.random(len(people)) < 0.5)


def take_up(rng: Generator, is_contacted: np.ndarray, products: pd.DataFrame) -> pd.DataFrame:
    """The store lines that the campaign adds."""
    person = np.flatnonzero(is_contacted & (rng.random(len(is_contacted)) < truth.CAMPAIGN_TAKE_UP))
    day = day_number(truth.CAMPAIGN_SENT_ON) + rng.integers(truth.CAMPAIGN_DAYS, size=len(person))
    [product] = find(products, [truth.CAMPAIGN_PRODUCT])
    return pd.DataFrame({"person": person, "day": day, "product": product, "quantity": 1}).astype(np.int32)
