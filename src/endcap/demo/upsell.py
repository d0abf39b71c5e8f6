"""The demo's optional upsell inputs: expert rules, open carts, and an experiment with a known effect."""

import numpy as np
import pandas as pd
import pyarrow as pa

from endcap.demo.catalogue import make_catalogue

# The ten rules of Filipyev (2019), with a grocer's categories in place of a pizzeria's.
MEALS, SNACKS, DESSERTS, DRINKS = "Frozen", "Snacks", "Bakery", "Soft Drinks"
RULES = (
    ((MEALS,), DRINKS),
    ((SNACKS,), DRINKS),
    ((DESSERTS,), DRINKS),
    ((MEALS, SNACKS), DRINKS),
    ((MEALS, DESSERTS), DRINKS),
    ((MEALS, DRINKS), SNACKS),
    ((MEALS, SNACKS, DRINKS), DESSERTS),
    ((DRINKS, DESSERTS), SNACKS),
    ((DESSERTS, SNACKS), DRINKS),
    ((DRINKS, SNACKS), DESSERTS),
)
OPEN_CARTS = {
    "pasta night": ("Bellaro Spaghetti", "Dalecroft Mozzarella"),
    "barbecue": ("Hartfield Beef Burgers", "Crispin Tortilla Chips", "Copperstill Gin"),
    "bathroom": ("Silkbrook Shampoo",),
}
VISITORS = 12_000
CONVERSION_RATES = {"control": 0.08, "blend": 0.12}  # of visitors, however many offers they see
SHOWN_CATEGORIES = {"control": (DRINKS,), "blend": (MEALS, SNACKS, DESSERTS, DRINKS)}


def rules_table() -> pa.Table:
    return pa.Table.from_pylist(
        [
            {"rule_id": str(number), "cart_category": category, "offer_category": offer}
            for number, (cart, offer) in enumerate(RULES, start=1)
            for category in cart
        ]
    )


def carts_table() -> pa.Table:
    ids = make_catalogue(1).set_index("product_name").product_id
    return pa.Table.from_pylist(
        [{"cart_id": cart, "product_id": ids[name]} for cart, names in OPEN_CARTS.items() for name in names]
    )


def impressions_table(seed: int = 0) -> pa.Table:
    rng = np.random.default_rng(seed)
    products = make_catalogue(1)
    variants = rng.choice(list(CONVERSION_RATES), VISITORS)
    arms = []
    for variant, rate in CONVERSION_RATES.items():
        visitors = np.flatnonzero(variants == variant)
        owner = np.repeat(np.arange(len(visitors)), rng.geometric(0.4, len(visitors)))
        is_first = np.diff(owner, prepend=-1) > 0
        converted = (rng.random(len(visitors)) < rate)[owner] & (is_first | (rng.random(len(owner)) < 0.3))
        shelf = products[products.category.isin(SHOWN_CATEGORIES[variant])]
        shown = shelf.iloc[rng.integers(len(shelf), size=len(owner))]
        columns = {
            "variant": variant,
            "unit_id": [f"U{number:05}" for number in visitors[owner]],
            "converted": converted,
            "revenue": shown.price.to_numpy() * converted,
            "product_id": shown.product_id.to_numpy(),
            "surface": rng.choice(["web", "app"], len(visitors))[owner],
        }
        arms.append(pd.DataFrame(columns))
    return pa.Table.from_pandas(pd.concat(arms), preserve_index=False)
