"""Tobacco and the like are recognised, and stay out of every list that promotes something."""

import numpy as np
import pandas as pd
import pytest

from endcap.demo import truth

PRODUCTS = pd.DataFrame(
    [
        ("Marlboro Red 20", "Kiosk", None, "tobacco"),
        ("Mango Ice 10 ml", "VAPING", None, "tobacco"),
        ("Stage 1 Powder", "Infant Formula", None, "infant_formula"),
        ("Lucky 7 Scratchcard", None, None, "lottery"),
        ("Gift Card £20", "Checkout", None, "gift_card"),
        ("Ibuprofen 200 mg", "Health", None, "medicine"),
        ("House Red", "Wine", None, "alcohol"),
        ("Pale Ale", "Drinks", None, "alcohol"),
        ("Old Tom", "Drinks", "alcohol", "alcohol"),
        ("Beer Nuts", "Snacks", "none", None),
        ("Ginger Ale", "Drinks", None, None),
        ("Wine Glasses", "Home", None, None),
        ("Red Wine Vinegar", "Oils", None, None),
        ("Rum Cake", "Bakery", None, None),
        ("Virginia Ham", "Deli", None, None),
        ("Bread", "Bakery", None, None),
    ],
    columns=["product_id", "category", "restricted_kind", "expected"],
).assign(product_name=lambda frame: frame.product_id)
KINDS = PRODUCTS.dropna(subset="expected").set_index("product_id").expected.to_dict()
NEVER = {product for product, kind in KINDS.items() if kind in ("tobacco", "infant_formula", "lottery")}


def inputs():
    """Everyone buys anything, except that even customers never buy alcohol."""
    random = np.random.default_rng(0)
    lines = pd.DataFrame(
        {"basket_id": np.arange(600).repeat(5), "product_id": random.choice(PRODUCTS.product_id, 3000)}
    )
    lines["customer_id"] = 100 + lines.basket_id % 60
    lines["purchased_at"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(lines.basket_id // 6, unit="D")
    lines = lines[(lines.customer_id % 2 == 1) | (lines.product_id.map(KINDS) != "alcohol")]
    return {"transactions": lines, "products": PRODUCTS.drop(columns="expected")}


@pytest.fixture(scope="module")
def db(build):
    return build("+endcap__restricted_products +tag:upsell +tag:next_purchase", inputs())


def column(db, query, *parameters):
    return {value for (value,) in db.execute(query, parameters).fetchall()}


def offers(db, *cart):
    return column(db, "select product_id from endcap_upsell(?, 99)", list(cart))


def test_each_kind_is_recognised_and_a_column_overrules(db):
    assert dict(db.sql("select product_id, kind from endcap__restricted_products").fetchall()) == KINDS


def test_a_cart_gets_only_the_kinds_that_it_holds_and_never_tobacco(db):
    free = set(PRODUCTS.product_id) - set(KINDS)
    assert offers(db, "Bread") == free - {"Bread"}
    assert offers(db, "House Red") == free | {"Pale Ale", "Old Tom"}
    assert offers(db, "Marlboro Red 20", "Stage 1 Powder") == free


def test_no_list_promotes_them_and_the_pairs_keep_them(db):
    for table in ("next_purchases", "repurchase_due", "need_due", "next_fallbacks"):
        listed = column(db, f"select product_id from endcap__{table}")
        assert listed and not listed & NEVER, table
    assert not column(db, "select paired_product_id from endcap__bought_together") & NEVER
    drinkers = column(db, "select customer_id::int % 2 from endcap__next_purchases where product_id = 'House Red'")
    assert drinkers == {1}
    assert column(db, "select product_id from endcap__product_pairs") > NEVER


def test_the_setting_lifts_a_restriction(build):
    db = build("+endcap__upsell_products", inputs(), restricted_kinds=["lottery"])
    assert offers(db, "Bread") == set(PRODUCTS.product_id) - {"Bread", "Lucky 7 Scratchcard"}


def test_complements_are_the_planted_ones_and_no_substitutes(simulated):
    ids = dict(simulated.sql("select product_name, product_id from endcap__upsell_products").fetchall())
    needs = dict(simulated.sql("select product_name, subcategory from int_endcap__products").fetchall())

    def complements(name):
        query = "select product_name from endcap_upsell(?, 10, complements_only := true)"
        return [each for (each,) in simulated.execute(query, [[ids[name]]]).fetchall()]

    for first, second in truth.COMPLEMENTS:
        assert complements(first)[:1] == [second] if needs[first] != needs[second] else second not in complements(first)
    assert sum(needs[first] != needs[second] for first, second in truth.COMPLEMENTS) >= 3
    assert not [name for name in complements("Kivuli Dark Roast Coffee 250 g") if "Coffee" in name]
    shares = dict(
        simulated.sql("""select scorer, value from endcap__upsell_evaluation
        where measure = 'best_seller_share_at_10' and training_age_days = 0""").fetchall()
    )
    assert shares["complements"] < shares["blend"] < shares["best_sellers"]
