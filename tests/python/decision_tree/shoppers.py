"""Small shops with known behaviour."""

import numpy as np

from endcap.decision_tree.trips import Trips


def trips_of(*customers, item_count=None):
    """Each customer is a list of baskets, and each basket a string of item letters."""
    baskets = [(customer, basket) for customer, visits in enumerate(customers) for basket in visits]
    lines = [(c, b, ord(letter) - ord("A")) for b, (c, basket) in enumerate(baskets) for letter in sorted(basket)]
    customer, basket, item = np.array(lines, dtype=int).reshape(-1, 3).T
    return Trips(customer, basket, item, 0 * item, basket, item_count or item.max() + 1)


def random_customers(seed, letters="ABCDEF"):
    rng = np.random.default_rng(seed)
    return [
        ["".join(rng.choice(list(letters), rng.integers(1, 4), replace=False)) for _ in range(rng.integers(1, 6))]
        for _ in range(30)
    ]


def nested_shop(nests, customers=600, visits=8, loyalty=0.85, on_sale=None, walk_away=0.0, seed=0):
    """Customers keep to one nest of items. `on_sale(store, day, item)` says what they find, in two stores."""
    rng = np.random.default_rng(seed)
    nests = np.asarray(nests)
    customer = np.repeat(np.arange(customers), rng.poisson(visits * rng.gamma(3, 1 / 3, customers)))
    day = rng.integers(365, size=len(customer))
    day = day[np.lexsort((day, customer))]
    is_own = rng.choice(np.unique(nests), customers)[customer, None] == nests
    appeal = loyalty * is_own / is_own.sum(axis=1, keepdims=True) + (1 - loyalty) / len(nests)
    found = on_sale(customer[:, None] % 2, day[:, None], np.arange(len(nests))) if on_sale else True
    stays = rng.random(len(day)) >= walk_away * (1 - (appeal * found).sum(axis=1))
    item = (rng.exponential(size=appeal.shape) / (appeal * found + 1e-30)).argmin(axis=1)
    return Trips(customer, np.arange(len(day)), item, customer % 2, day, len(nests)).where(stays)
