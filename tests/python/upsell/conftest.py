import numpy as np
import pandas as pd
import pytest

from endcap.upsell.shop import Shop


@pytest.fixture
def make_shop():
    """A shop from lists of product columns, oldest first, in periods of equal size. Everything is on offer."""

    def make_shop(baskets, size, periods=1, customers=0, **traits):
        keys = np.arange(len(baskets)) + 1
        period = (len(baskets) - keys) * periods // max(len(baskets), 1)
        lines = [(key, product + 1, -1) for key, basket in zip(keys, baskets, strict=True) for product in basket]
        columns = ["product_name", "category", "subcategory", "brand", "supplier"]
        return Shop(
            pd.DataFrame(traits, index=range(size), columns=columns, dtype="string"),
            pd.DataFrame({"basket_key": keys, "customer_key": customers, "period": period, "age_days": period * 14.0}),
            pd.DataFrame(lines, columns=["basket_key", "product_key", "cancelled_period"], dtype=int),
            pd.DataFrame([(p, key + 1) for p in range(3) for key in range(size)], columns=["period", "product_key"]),
        )

    return make_shop


@pytest.fixture
def random_baskets():
    rng = np.random.default_rng(0)
    return [rng.choice(30, rng.integers(1, 8), replace=False).tolist() for _ in range(400)]
