"""The simulated shop, small, with the rows on which two engines are most likely to disagree."""

import numpy as np
import pandas as pd

from endcap.demo import simulate, upsell

ODD_TEXT = """O'Neil "x" \\n\\ ${env:HOME} %s `é`"""

# The thresholds are low, so that so small a shop fills every mart.
SETTINGS = {
    "timezone": "Europe/London",
    "as_of": "2025-05-28T12:00+02:00",
    "columns": {"transactions": {"basket_id": ["till", "receipt"], "amount": "net `${x}`"}},
    "never_offer_categories": [ODD_TEXT],
    "non_merchandise_products": ["P0007"],
    "browse_strata": ["gender", ["gender", "age_band"]],
    "browse_false_discovery_rate": 1,
    "browse_min_buyers": 1,
    "browse_anyway_odds_ratio": 1000,
    "browse_max_gap_share": 0.2,
    "max_basket_size": 9,
    "next_min_region_customers": 50,
    "next_sample_customers": 120,
    "tree_levels": ["product", "brand"],
    "tree_segments": ["*"],
    "tree_min_customers": 10,
    "tree_launch_days": 30,
    "tree_delist": ["P0042"],
    "propensity_store_purchases": True,
    "propensity_step_days": 7,
    "propensity_training_rows": 1000,
    "propensity_min_buyers": 10,
}


def write_inputs(folder):
    """Writes each input as Parquet, and returns the paths by input."""
    rng = np.random.default_rng(0)
    tables = vars(simulate(scale=0.08, days=150)) | {
        "upsell_rules": upsell.rules_table(),
        "upsell_carts": upsell.carts_table(),
        "upsell_impressions": upsell.impressions_table().slice(0, 20_000),
    }
    frames = {name: table.to_pandas() for name, table in tables.items()}
    for name, spoil in [("transactions", _till), ("products", _catalogue), ("customers", _people), ("events", _clicks)]:
        frames[name] = spoil(frames[name], rng)
    for name, frame in frames.items():
        frame.to_parquet(folder / f"{name}.parquet", index=False)
    return {name: str(folder / f"{name}.parquet") for name in frames}


def _scatter(frame, rng, column, values, rows=5):
    for value in values:
        frame.loc[rng.choice(frame.index, rows, replace=False), column] = value


def _till(lines, rng):
    """Times and quantities as text, with every spelling that Spark reads. A best seller leaves the shelf."""
    delisted = lines.product_id.value_counts().index[3]
    lines = lines[(lines.product_id != delisted) | (lines.purchased_at < "2025-03-29")]
    returns = lines[lines.customer_id.notna()].sample(150, random_state=0)
    returns = returns.assign(
        basket_id="back " + returns.basket_id,
        purchased_at=returns.purchased_at + pd.Timedelta(days=3),
        quantity=-1,
        amount=-returns.amount / returns.quantity,
    )
    lines = pd.concat([lines, returns], ignore_index=True)
    offsets = rng.choice(["", "", "", "Z", " UTC", "+05:30", " -0400", ".25"], len(lines))
    lines["purchased_at"] = lines.purchased_at.dt.strftime("%Y-%m-%d %H:%M:%S") + offsets
    lines["quantity"] = lines.quantity.astype(str)
    lines["till"] = 1.0
    _scatter(
        lines, rng, "purchased_at", [None, "soon", "n/a", "2025-02-30", "1900-01-01", "2025-03-30", "2025-03-30T01:30"]
    )
    _scatter(lines, rng, "quantity", [None, "0", "0.3333333", "1e1", " 2 ", "two", "-1"])
    _scatter(lines, rng, "amount", [None, 0, 1e30, 1 / 3])
    _scatter(lines, rng, "customer_id", [None, "Guest", "Ann@Example.com", ODD_TEXT, " C000001\xa0", "1.2E+12", "7.0"])
    _scatter(lines, rng, "customer_id", ["+44 (7700) 900-123", "\\N"])
    _scatter(lines, rng, "amount", [-0.25, -50], rows=20)
    _scatter(lines, rng, "product_id", [None, "", "not listed"])
    _scatter(lines, rng, "channel", ["In Store", "telepathy"])
    for column in ["basket_id", "till", "store_id", "channel", "retailer", "region"]:
        _scatter(lines, rng, column, [None], rows=40)
    return lines.rename(columns={"basket_id": "receipt", "amount": "net `${x}`"})


def _catalogue(products, rng):
    """Repeated rows that differ only in which value is missing, so that the order of nulls decides."""
    products.loc[products.category == products.category[100], "category"] = ODD_TEXT
    _scatter(products, rng, "product_name", [None, ODD_TEXT, "Gift card"], rows=2)
    _scatter(products, rng, "category", [None, "COFFEE", "İÇECEK", "içecek", "ΚΑΦΕΣ", "Καφεσ"], rows=3)
    repeats = products[20:26].assign(product_name=None)
    products.loc[20:25, "brand"] = None
    return pd.concat([products, repeats], ignore_index=True)


def _people(customers, rng):
    _scatter(customers, rng, "gender", [None, "FEMALE", "unknown", ODD_TEXT], rows=12)
    _scatter(customers, rng, "age", [None, 200], rows=12)
    _scatter(customers, rng, "segment", [None])
    customers["unsubscribed"] = rng.choice([None, "no", "2025-01-01"], len(customers), p=[0.5, 0.45, 0.05])
    return pd.concat([customers, customers[:5].assign(segment=None, is_contactable=False)], ignore_index=True)


def _clicks(events, rng):
    """Instants, which cross the change to summer time, and a gap in the feed."""
    events = events[~events.occurred_at.between("2025-02-10", "2025-02-13")].reset_index(drop=True)
    events["occurred_at"] = events.occurred_at.dt.tz_localize("UTC")
    _scatter(events, rng, "event_type", [None, "Add To Cart", "scroll"])
    for column in ["customer_id", "occurred_at"]:
        _scatter(events, rng, column, [None])
    events.loc[rng.choice(events.index, 300), ["product_id", "brand", "category"]] = None
    return events
