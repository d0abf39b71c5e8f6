"""The shoppers, with the hidden traits that drive them. A person's row number is their index throughout."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.draws import pick

GENDERS = ("female", "male")
STORES_PER_REGION = 3
_WEEKDAY_WEIGHTS = (11, 11, 12, 13, 17, 22, 14)  # from Monday
_WEB_USER_SHARE = 0.9


def make_people(rng: Generator, customers: int) -> pd.DataFrame:
    """The customers, followed by the guests, who shop alike but are never identified."""
    size = customers + round(customers * truth.GUESTS_PER_CUSTOMER)
    uses_web = rng.random(size) < _WEB_USER_SHARE
    return pd.DataFrame(
        {
            "is_customer": np.arange(size) < customers,
            "gender": rng.integers(len(GENDERS), size=size),
            "age": 18 + np.round(67 * rng.beta(2, 3, size)).astype(np.int32),
            "lifestyle": rng.integers(len(truth.LIFESTYLE_CATEGORIES), size=size),
            "region": rng.integers(len(truth.REGION_CATEGORIES), size=size),
            "home_store": rng.integers(STORES_PER_REGION, size=size),
            "day_in_week": (pick(rng, _WEEKDAY_WEIGHTS, size) - truth.FIRST_DAY.weekday()) % 7,
            "appetite": _around_one(rng, 0.7, size),
            "site_activity": uses_web * _around_one(rng, 0.9, size),
            "online_share": uses_web * rng.beta(0.8, 7.5, size),
            "has_second_device": uses_web & (rng.random(size) < truth.SECOND_DEVICE_SHARE),
        }
    )


def _around_one(rng: Generator, spread: float, size: int) -> np.ndarray:
    """Log-normal with a mean of 1: a few heavy users and many light ones."""
    return rng.lognormal(-(spread**2) / 2, spread, size)
