"""When people shop: at most once a week, near their usual day, on a whim or because a staple has run out."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.catalogue import find
from endcap.demo.draws import owners

_CASUAL_TRIPS_PER_WEEK = 0.15
_INTERVAL_SPREAD = 0.2  # the standard deviation of the logarithm


def make_trips(
    rng: Generator, people: pd.DataFrame, products: pd.DataFrame, days: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trips (person, day, is_online), and the staples bought on them (trip, product)."""
    weeks = days // 7 + 1
    appetite = people["appetite"].to_numpy()
    casual_person = owners(rng.poisson(appetite * _CASUAL_TRIPS_PER_WEEK * weeks)).astype(np.int64)
    casual = casual_person * weeks + rng.integers(weeks, size=len(casual_person))
    due = [_weeks_due(rng, appetite, interval, weeks) for interval in truth.REPURCHASE_DAYS.values()]

    person_weeks, trip = np.unique(np.concatenate([casual, *due]), return_inverse=True)
    person, week = np.divmod(person_weeks, weeks)
    day = week * 7 + people["day_in_week"].to_numpy()[person] + rng.binomial(2, 0.5, len(person)) - 1
    trips = pd.DataFrame(
        {
            "person": person.astype(np.int32),
            "day": np.maximum(day, 0).astype(np.int32),
            "is_online": rng.random(len(person)) < people["online_share"].to_numpy()[person],
        }
    )
    product = np.repeat(find(products, truth.REPURCHASE_DAYS), [len(keys) for keys in due])
    return trips, pd.DataFrame({"trip": trip[len(casual) :], "product": product})


def _weeks_due(rng: Generator, appetite: np.ndarray, interval_days: int, weeks: int) -> np.ndarray:
    """When one staple is bought, as person * weeks + week. Heavy shoppers are the likeliest to use it."""
    interval = interval_days / 7
    users = np.flatnonzero(rng.random(len(appetite)) < 0.06 * np.sqrt(interval) * appetite)
    lasts = rng.lognormal(np.log(interval), _INTERVAL_SPREAD, (len(users), int(1.5 * weeks / interval) + 3))
    gaps = np.maximum(lasts.round(), 1).astype(np.int32)
    week = gaps.cumsum(axis=1) - rng.integers(1, gaps[:, :1] + 1)
    return (users[:, None] * weeks + week)[week < weeks]
