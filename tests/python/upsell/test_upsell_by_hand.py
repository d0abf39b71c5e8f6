"""Small shops whose answers can be worked out by hand. Each group of baskets has products of its own."""

import shutil
from collections import Counter
from itertools import permutations

import duckdb
import numpy as np
import pandas as pd
import pytest
from dbt_runs import DbtFailure
from pytest import approx

rng = np.random.default_rng(0)
BASKETS = [
    *[["A", "B"], ["A"], ["A"], ["A"]],
    *[["twice", "twice", "once"], ["twice"]],
    *[["left", "shared"], ["right", "shared"]],
    *[["007", "7"], ["o'clock", "7"]],
    *[["lighter", "cigars", "gone", "banned", "matches"]] * 2,
    *[["milk"]] * 40,
    [f"wide{n}" for n in range(28)],
    *[[f"r{n}" for n in rng.choice(12, rng.integers(1, 6), replace=False)] for _ in range(60)],
]
CATALOGUE = {"cigars": "Tobacco", "gone": "Gifts", "milk": "Dairy"} | {f"r{n}": f"Aisle {n % 3}" for n in range(12)}
KIOSK = {"A", "B", "twice", "once"}
OPEN_CARTS = {"1": (["r0", "r1"], None), "2": (["A", "unknown"], "kiosk"), "3": ([None], None)}


def lines_of(baskets):
    rows = [(str(number), product) for number, basket in enumerate(baskets) for product in basket]
    return pd.DataFrame(rows, columns=["basket_id", "product_id"])


def offers(db, cart, k=10, options=""):
    return [row[0] for row in db.execute(f"select product_id from endcap_upsell(?, ?{options})", [cart, k]).fetchall()]


@pytest.fixture(scope="module")
def shop(build):
    """No dates and no customers, served by the published scorer."""
    lines = lines_of([*BASKETS, [f"huge{n}" for n in range(50_000)], ["kept", "returned"]])
    lines["quantity"] = np.where(lines.product_id == "returned", -1, 1)
    lines["amount"] = np.where(lines.product_id == "r11", 500.0, 1.0) * lines.quantity
    lines["store_id"] = np.where(lines.product_id.isin(KIOSK), "kiosk", "hall")
    products = pd.DataFrame({"product_id": list(CATALOGUE), "category": list(CATALOGUE.values())})
    carts = [(cart, product, store) for cart, (contents, store) in OPEN_CARTS.items() for product in contents]
    inputs = {
        "transactions": lines,
        "products": products.assign(is_available=products.product_id != "gone"),
        "upsell_carts": pd.DataFrame(carts, columns=["cart_id", "product_id", "store_id"]),
    }
    return build(
        "+tag:upsell",
        inputs,
        command="build",
        upsell_scorer="weighted_sum",
        pair_min_baskets=1,
        never_offer_categories=["tobacco"],
        never_offer_products=["banned"],
        upsell_batch_max_per_category=1,
        upsell_batch_by_revenue=True,
    )


def brute_force(baskets):
    sets = [set(basket) - {None} for basket in baskets]
    single = Counter(item for basket in sets for item in basket)
    both = Counter(pair for basket in sets for pair in permutations(basket, 2))
    return {
        (i, j): approx(
            (n, n / len(sets), n / single[i], n * len(sets) / single[i] / single[j], n / (single[i] * single[j]) ** 0.5)
        )
        for (i, j), n in both.items()
    }


def test_pairs_match_brute_force_without_the_return_or_the_huge_basket(shop):
    found = {row[:2]: row[2:] for row in shop.sql("from endcap__product_pairs").fetchall()}
    assert found == brute_force([*BASKETS, ["kept"]])
    assert found["twice", "once"][2] == found["A", "B"][4] == 0.5
    assert sum(first.startswith("wide") for first, _ in found) == 2 * 378
    assert shop.sql("select basket_count from endcap__upsell_periods where role = 'oversized'").fetchall() == [(1,)]


def test_category_pairs_match_brute_force(shop):
    rows = shop.sql("select * exclude (level) from endcap__group_pairs where level = 'category'").fetchall()
    expected = brute_force([[CATALOGUE.get(product) for product in basket] for basket in [*BASKETS, ["kept"]]])
    assert {row[:2]: row[2:] for row in rows} == expected


def test_the_published_score(shop):
    assert shop.sql("select product_id, score, because_product_id from endcap_upsell(['A'], 2)").fetchall() == [
        ("B", 0.125, "A"),
        ("milk", 0, None),
    ]


def test_scores_are_sums_over_the_pairs_table(shop):
    expected = shop.sql("""
        select paired_product_id, sum(cosine * confidence) from endcap__product_pairs
        where product_id in ('r0', 'r1') and paired_product_id not in ('r0', 'r1') group by all
    """).fetchall()
    found = shop.sql("select product_id, score from endcap_upsell(['r0', 'r1', 'r0'], 99) where score > 0").fetchall()
    assert dict(found) == approx(dict(expected))


def test_a_product_that_two_cart_items_point_to_is_offered_once(shop):
    found = offers(shop, ["left", "right"])
    assert found[0] == "shared"
    assert len(set(found) - {"left", "right"}) == 10


def test_ids_stay_as_spelled(shop):
    assert offers(shop, ["007"], 1) == offers(shop, ["o'clock"], 1) == ["7"]


@pytest.mark.parametrize("cart", [[], None, [None], ["unknown"]])
def test_best_sellers_fill_a_cart_that_says_nothing(shop, cart):
    found = offers(shop, cart)
    assert (found[0], len(found)) == ("milk", 10)


def test_what_is_unavailable_or_listed_is_never_offered_but_can_be_in_the_cart(shop):
    assert offers(shop, ["lighter"], 2) == ["matches", "milk"]
    assert offers(shop, ["cigars"], 2) == ["lighter", "matches"]
    assert not {"cigars", "gone", "banned", "returned"} & set(offers(shop, ["lighter"], 60_000))
    listed = shop.sql("select paired_product_id from endcap__bought_together where product_id = 'lighter'")
    assert listed.fetchall() == [("matches",)]


def test_a_store_is_offered_only_what_it_sells(shop):
    assert offers(shop, ["A", "r0"], options=", store := 'kiosk'") == ["B", "twice", "once"]
    assert offers(shop, ["A"], options=", store := 'nowhere'") == []


def test_allowed_categories_are_filled_from_their_own_best_sellers(shop):
    found = offers(shop, ["A"], 5, ", categories := ['Dairy', 'Aisle 1']")
    assert sorted(found) == ["milk", "r1", "r10", "r4", "r7"]


@pytest.mark.parametrize("cart", [["r0"], ["milk", "A"], []])
@pytest.mark.parametrize("options", ["", ", by_revenue := true", ", store := 'hall'"])
def test_a_cap_keeps_the_best_of_each_category_and_still_gives_k(shop, cart, options):
    seen, expected = Counter(), []
    for product in offers(shop, cart, 100, options):
        seen[CATALOGUE.get(product, product)] += 1
        expected += [product] * (seen[CATALOGUE.get(product, product)] <= 2)
    for k in (1, 2, 3, 12):
        assert offers(shop, cart, k, f"{options}, max_per_category := 2") == expected[:k]


@pytest.mark.parametrize("cart", [["r0"], []])
def test_ranking_by_revenue_puts_the_dear_product_first(shop, cart):
    assert offers(shop, cart, 1, ", by_revenue := true") == ["r11"] != offers(shop, cart, 1)


@pytest.mark.parametrize(("k", "options"), [(-1, ""), (None, ""), (3, ", max_per_category := 0")])
def test_bad_arguments_are_refused(shop, k, options):
    with pytest.raises(duckdb.Error, match="k must be 0 or more"):
        offers(shop, ["A"], k, options)


def test_a_batch_gives_what_the_macro_gives(shop):
    for cart_id, (cart, store) in OPEN_CARTS.items():
        query = "from endcap_upsell(?, 10, store := ?, max_per_category := 1, by_revenue := true)"
        single = shop.execute(query, [cart, store]).df()
        batch = shop.execute("from endcap__upsell_cart_offers where cart_id = ? order by rank", [cart_id]).df()
        assert len(single) == (3 if store else 10)
        pd.testing.assert_frame_equal(batch[single.columns], single)


def test_the_macro_survives_renaming_the_file(shop, tmp_path):
    [(path,)] = shop.sql("select path from duckdb_databases() where not internal").fetchall()
    with duckdb.connect(shutil.copy(path, tmp_path / "renamed.duckdb"), read_only=True) as renamed:
        assert offers(renamed, ["A"], 1) == ["B"]


@pytest.fixture(scope="module")
def pizzeria(build):
    """One-item baskets only, served by expert rules, with an untidy experiment."""
    sales = {"pizza": 9, "fries": 8, "cake": 7, "cola": 6, "tea": 5, "wings": 4}
    lines = lines_of([[product] for product, count in sales.items() for _ in range(count)])
    lines = lines.assign(purchased_at=pd.Timestamp("2024-06-01"), quantity=1, customer_id=None)
    extra = [
        ("old", "eggnog", "2024-01-01 12:00", 1, None),
        *[
            (f"slip{n}", "bulk", f"2024-05-31 09:{n:02}", quantity, "c")
            for n, quantity in [(15, 80_995), (27, -80_995)]
        ],
    ]
    lines = pd.concat([lines, pd.DataFrame(extra, columns=lines.columns).astype({"purchased_at": "datetime64[us]"})])
    categories = ["Pizzas", "Snacks", "Desserts", "Drinks", "Drinks", "Snacks"]
    rules = [
        *[("1", "pizzas", "drinks"), ("1", "pizzas", "drinks")],
        *[("6", "Pizzas", "Snacks"), ("6", "Drinks", "Snacks")],
        *[("typo", "Pizzas", "Desserts"), ("typo", "Drnks", "Desserts")],
    ]
    impressions = [
        *[("expert", "u1", True, 2.0, "cola", "web")] * 3,
        *[("expert", "u2", False, None, "cola", "web"), ("expert", "u3", False, None, "tea", "app")],
        *[("model", "u4", True, 5.0, "wings", "web"), ("model", "u5", True, 3.0, "cake", "web")],
        *[(variant, "both", True, 99.0, "cake", "web") for variant in ("expert", "model")],
    ]
    inputs = {
        "transactions": lines,
        "products": pd.DataFrame({"product_id": list(sales), "category": categories}),
        "upsell_rules": pd.DataFrame(rules, columns=["rule_id", "cart_category", "offer_category"]),
        "upsell_impressions": pd.DataFrame(
            impressions, columns=["variant", "unit_id", "converted", "revenue", "product_id", "surface"]
        ),
    }
    return build("+tag:upsell", inputs, upsell_scorer="expert_rules", upsell_control_variant="expert", pair_levels=[])


def test_one_item_baskets_give_no_pairs_and_the_best_sellers_that_still_sell(pizzeria, shop):
    pairs = pizzeria.sql("from endcap__product_pairs")
    assert (pairs.fetchall(), pairs.types) == ([], shop.sql("from endcap__product_pairs").types)
    assert offers(pizzeria, []) == ["pizza", "fries", "cake", "cola", "tea", "wings"]
    assert pizzeria.sql("from endcap__upsell_evaluation").fetchall() == []


def test_the_most_specific_rule_leads(pizzeria):
    assert offers(pizzeria, ["pizza"]) == ["cola", "tea", "fries", "cake", "wings"]
    assert offers(pizzeria, ["pizza", "cola"]) == ["fries", "wings", "tea", "cake"]


def test_an_experiment_counts_units_and_not_impressions(pizzeria):
    rows = pizzeria.sql("""
        select variant, impression_count, unit_count, converted_count, revenue_per_unit, conversion_lift, revenue_lift
        from endcap__upsell_experiment order by variant
    """)
    assert rows.fetchall() == [("expert", 5, 3, 1, 2, None, None), ("model", 2, 2, 2, 4, approx(2), approx(1))]
    variances = pizzeria.sql("select revenue_variance from int_endcap__upsell_variants order by variant").fetchall()
    assert variances == [(12,), (2,)]


def test_the_mix_of_sales(pizzeria):
    rows = pizzeria.sql("select product_id, sale_count, buying_unit_count, sale_share from endcap__upsell_sales_mix")
    assert sorted(rows.fetchall()) == [
        ("cake", 1, 1, 0.5),
        ("cola", 3, 1, 1),
        ("tea", 0, 0, None),
        ("wings", 1, 1, 0.5),
    ]


def test_untidy_rules_and_impressions_are_counted(pizzeria):
    rows = pizzeria.sql("select check_name, row_count from endcap__data_quality where input_name like 'upsell%'")
    expected = {"repeated_row": 1, "rule_with_unknown_category": 2, "unit_in_several_variants": 2}
    assert expected.items() <= dict(rows.fetchall()).items()


def test_bought_together_counts_each_customer_once_and_each_anonymous_basket(build):
    lines = lines_of([["A", "B"]] * 5 + [["C"]])
    lines["customer_id"] = lines.basket_id.map({"0": "ann", "1": "ann", "2": "ann"})
    together = build("+endcap__bought_together", {"transactions": lines})
    assert together.sql("select basket_count, shopper_count from endcap__bought_together").fetchall() == [(5, 3)] * 2


def test_the_blend_works_on_a_handful_of_baskets(build):
    tiny = build("+endcap__upsell_products", {"transactions": lines_of([["A", "B"], ["A"], ["C"], ["C"], ["C"]])})
    assert tiny.sql("select product_id, score from endcap_upsell(['A'], 5)").fetchall() == [("B", 1), ("C", 0)]


def test_after_a_failed_build_the_macro_gives_the_last_good_answers(workbench, tmp_path):
    def answers():
        return workbench.rows("from endcap_upsell(['pasta'], 3) union all from endcap_upsell([], 3, store := 'kiosk')")

    def shop(baskets):
        lines = lines_of(baskets).assign(customer_id=lambda lines: lines.basket_id.str[-1])
        return lines.assign(store_id=np.where(lines.product_id == "tea", "kiosk", "hall")).to_csv(index=False)

    baskets = [["pasta", "pesto"], ["tea"], ["water"]] * 10
    workbench.run("+endcap__upsell_products", transactions=shop(baskets))
    good = answers()
    assert [row[0] for row in good] == ["pesto", *(row[0] for row in good[1:3]), "tea"]

    # The new products take the first keys. The rules fail, and so the table that stores the macro is skipped.
    with pytest.raises(DbtFailure, match="needs a table of rules"):
        workbench.run(
            "+endcap__upsell_products", transactions=shop([["apple", "bread"], *baskets]), upsell_scorer="expert_rules"
        )
    assert workbench.rows("select count(*) from int_endcap__products") == [(6,)]
    assert answers() == good

    # New carts can be scored without the other inputs.
    pd.DataFrame({"Cart ID": [7.0], "product_id": " pasta"}).to_parquet(tmp_path / "carts.parquet")
    workbench.run(
        "stg_endcap__upsell_carts endcap__upsell_cart_offers",
        transactions="gone.csv",
        upsell_carts=tmp_path / "carts.parquet",
    )
    assert workbench.rows("select cart_id, product_id from endcap__upsell_cart_offers where rank = 1") == [
        ("7", "pesto")
    ]


def test_without_transactions_the_tables_are_empty_and_the_macro_answers(build):
    events = pd.DataFrame({"customer_id": ["v"], "occurred_at": [pd.Timestamp("2024-01-01")], "event_type": ["view"]})
    empty = build("+tag:upsell", {"events": events}, command="build")
    assert offers(empty, ["A"]) == empty.sql("from endcap__upsell_choices").fetchall() == []
