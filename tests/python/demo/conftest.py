from functools import cache
from types import SimpleNamespace

import pytest

from endcap.demo import simulate


@pytest.fixture
def shop(seed):
    return frames(seed)


@cache
def frames(seed):
    """The simulated shop as pandas frames, with a few joins that many tests want."""
    shop = SimpleNamespace(**{name: table.to_pandas() for name, table in vars(simulate(seed=seed)).items()})
    shop.lines = shop.transactions.merge(shop.products, on="product_id", validate="many_to_one")
    shop.lines["day"] = shop.lines.purchased_at.dt.normalize()
    shop.lines["basket"] = shop.lines.groupby(["store_id", "day", "basket_id"]).ngroup()
    shop.purchases = shop.lines[shop.lines.quantity > 0]
    shop.linked_events = shop.events.rename(columns={"customer_id": "visitor_id"}).merge(shop.identities)
    return shop
