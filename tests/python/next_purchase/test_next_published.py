"""Next.Buy's model and the small marts, on a made-up shop, against plain loops over its lines."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from dbt_runs import DbtFailure
from pytest import approx

NEIGHBOURS, LENGTH, SKIPPED = 6, 4, 1
RETAILER = "O'Neill {{ Sons }}"
PRODUCTS = pd.DataFrame({"product_id": [f"{c}{n}" for c in "abcdefgh" for n in range(4)]})
PRODUCTS = PRODUCTS.assign(category=PRODUCTS.product_id.str[0], is_available=PRODUCTS.product_id != "a0")
OFFERABLE = sorted(set(PRODUCTS.product_id) - {"a0", "b1"})
REGIONS = {f"c{n:02}": "north" if n < 30 else "south" if n < 60 else "isle" for n in range(63)}


@pytest.fixture(scope="module")
def lines():
    random, rows = np.random.default_rng(0), []
    for customer, region in REGIONS.items():
        taste = random.dirichlet(np.full(len(PRODUCTS), 0.3))
        for day in random.choice(120, 5, replace=False):
            at = pd.Timestamp("2024-01-01 12:00") + pd.Timedelta(days=day)
            for product in random.choice(PRODUCTS.product_id, 3, replace=False, p=taste):
                rows.append((f"{customer}-{day}", customer, region, at, product, round(random.uniform(1, 4), 3)))
    columns = ["basket_id", "customer_id", "region", "purchased_at", "product_id", "quantity"]
    return pd.DataFrame(rows, columns=columns).assign(retailer=RETAILER)


@pytest.fixture(scope="module")
def shop(build, lines):
    customers = pd.DataFrame({"customer_id": ["c00", "c01"], "is_contactable": [False, True]})
    return build(
        "+tag:next_purchase",
        {"transactions": lines, "products": PRODUCTS, "customers": customers},
        command="build",
        next_model="published",
        next_neighbours=NEIGHBOURS,
        next_list_length=LENGTH,
        next_serendipity=SKIPPED,
        next_min_region_customers=10,
        never_offer_products=["b1"],
    )


def cosines(rows, vector):
    return (rows @ vector / (np.linalg.norm(rows, axis=1) * np.linalg.norm(vector) + 1e-30)).fillna(0)


def next_buy(lines, customer, hides_bought):
    """Ranked categories, and each one's ranked products."""
    products = lines.pivot_table("quantity", "customer_id", "product_id", "sum", fill_value=0)
    categories = products.T.groupby(lambda product: product[0]).sum().T
    pool = [other for other, region in REGIONS.items() if REGIONS[customer] in (region, "isle")]
    alike = cosines(categories.loc[pool].drop(customer), categories.loc[customer]).nlargest(NEIGHBOURS)
    scores = (alike @ categories.loc[alike.index] / alike.sum()).sort_values(ascending=False)
    order = sorted(scores.index[scores > 0], key=lambda name: hides_bought and categories.loc[customer, name] > 0)
    ranked = {}
    for category in order:
        shelf = products[[product for product in OFFERABLE if product[0] == category]]
        buyer = next((who for who in [customer, *alike.index] if shelf.loc[who].any()), customer)
        liked = (cosines(shelf.loc[pool], shelf.loc[buyer]) @ shelf.loc[pool]).sort_values(ascending=False)
        ranked[category] = [p for p in liked.index[liked > 0] if not (hides_bought and products.loc[customer, p])]
    return ranked


def listed(shop, customer, list_name, column="product_id", table="endcap__next_purchases"):
    query = f"select {column} from {table} where customer_id = ? and list_name = ? order by rank"
    return [value for (value,) in shop.execute(query, [customer, list_name]).fetchall()]


@pytest.mark.parametrize("customer", list(REGIONS)[2::4])
def test_categories_come_from_neighbours_and_products_take_turns(shop, lines, customer):
    ranked = next_buy(lines, customer, hides_bought=False)
    assert listed(shop, customer, "next_basket", "category", "endcap__next_categories") == list(ranked)[:LENGTH]
    for list_name, skipped in (("next_basket", 0), ("discover", SKIPPED)):
        best = list(next_buy(lines, customer, hides_bought=list_name == "discover").values())[:LENGTH]
        turns = [products[turn] for turn in range(4) for products in best if turn < len(products)]
        expected = turns[skipped : skipped + LENGTH]
        assert expected and listed(shop, customer, list_name)[: len(expected)] == expected


def test_a_stand_in_is_named_as_the_reason(shop, lines):
    bought = set(zip(lines.customer_id, lines.product_id.str[0], strict=True))
    rows = shop.sql("select * from endcap__next_purchases where score > 0").df()
    is_new_category = [pair not in bought for pair in zip(rows.customer_id, rows.category, strict=True)]
    assert set(rows.reason[is_new_category]) == {"Suits the most similar customer who buys this category"}


@pytest.mark.parametrize("table", ["endcap__next_purchases", "endcap__next_categories", "endcap__repurchase_due"])
def test_everyone_has_rows_except_those_who_may_not_be_contacted(shop, table):
    assert set(shop.sql(f"select retailer, customer_id from {table}").fetchall()) == {
        (RETAILER, customer) for customer in REGIONS if customer != "c00"
    }


def test_fallbacks_are_recent_best_sellers_and_a_thin_region_has_its_retailers(shop, lines):
    lines = lines[lines.product_id.isin(OFFERABLE)]
    weight = 0.5 ** ((lines.purchased_at.max() - lines.purchased_at).dt.days / 28)
    found = dict(
        shop.sql("select region, list(product_id order by rank) from endcap__next_fallbacks group by 1").fetchall()
    )
    assert found[None] == found["isle"] == list(weight.groupby(lines.product_id).sum().nlargest(LENGTH).index)
    assert found["north"] == list(
        weight[lines.region == "north"].groupby(lines.product_id).sum().nlargest(LENGTH).index
    )


def test_personal_frequency_is_scored_on_the_first_basket_after_the_cutoff(shop, lines):
    query = """select * from endcap__next_evaluation
               where (period, level, list_name, model) = ('test', 'product', 'buy_again', 'personal_frequency')"""
    row = shop.sql(query).df().iloc[0]
    past, later = lines[lines.purchased_at < row.cutoff_at], lines[lines.purchased_at >= row.cutoff_at]
    sales = (0.5 ** ((row.cutoff_at - past.purchased_at).dt.days / 28)).groupby(past.product_id).sum()
    recalls = []
    for customer, own in later.groupby("customer_id"):
        times = past.product_id[past.customer_id == customer].value_counts()
        if wanted := set(own.product_id[own.purchased_at == own.purchased_at.min()]) & set(times.index):
            offered = (times + sales / 1000).reindex(OFFERABLE).dropna().nlargest(LENGTH)
            recalls.append(len(wanted & set(offered.index)) / len(wanted))
    assert (row.customer_count, row.recall) == approx((len(recalls), np.mean(recalls)))
    assert row.recall_ci_high - row.recall == approx(1.959964 * pd.Series(recalls).sem())


def test_the_repurchase_score_is_the_share_who_came_back_shrunk_towards_the_category(shop, lines):
    days = lines.groupby(["product_id", "customer_id"]).purchased_at.agg(["min", "max"])
    days = days[days["min"] <= lines.purchased_at.max() - pd.Timedelta(days=28)]
    repeats = days["max"] > days["min"]
    own, siblings = repeats["c1"], repeats[["c0", "c2", "c3"]]
    prior = (siblings.sum() + 5 * repeats.mean()) / (len(siblings) + 5)
    [found] = shop.sql("select buyer_count, repurchase_score from endcap__repurchase where item_id = 'c1'").fetchall()
    assert found == approx((len(own), (own.sum() + 5 * prior) / (len(own) + 5)))


def test_a_due_date_follows_the_customers_own_gaps_shrunk_towards_the_products(shop, lines):
    typical = dict(shop.sql("select item_id, interval_days from endcap__repurchase").fetchall())
    days = lines.sort_values("purchased_at").groupby(["customer_id", "product_id"]).purchased_at.agg(list)
    for row in shop.sql("from endcap__repurchase_due").df().itertuples():
        own = pd.Series(days[row.customer_id, row.product_id]).dt.normalize()
        gaps = own.diff().dt.days.dropna()
        expected = (gaps.median() ** len(gaps) * typical[row.product_id]) ** (1 / (len(gaps) + 1))
        assert (row.due_on - own.max()).days == approx(expected, abs=0.501)


def test_a_regions_lift_has_the_interval_of_a_clustered_regression(shop, lines):
    is_north = (lines.region == "north").astype(float)
    fit = sm.GLM((lines.product_id.str[0] == "d").astype(float), sm.add_constant(is_north), sm.families.Poisson()).fit(
        cov_type="cluster", cov_kwds={"groups": lines.customer_id.factorize()[0], "use_correction": False}
    )
    query = "select lift, ci_low, ci_high from endcap__region_favourites where region = 'north' and item_id = 'd'"
    assert shop.sql(query).fetchall()[0] == approx(
        np.exp([fit.params["region"], *fit.conf_int().loc["region"]]), rel=1e-3
    )


@pytest.fixture
def copied(shop, workbench):
    """The workbench, on a copy of the built shop."""
    [(built,)] = shop.sql("select path from duckdb_databases() where database_name = 'endcap'").fetchall()
    shutil.copy(built, workbench.database)
    return workbench


def test_a_test_warns_that_next_buy_loses_to_a_baseline_here(copied):
    assert "warn" in [result.status for result in copied.run("next_purchase_beats_baselines", "test")]


@pytest.mark.parametrize("damage", ["set rank = 9 where rank = 2", "set product_id = 'a0' where rank = 1"])
def test_a_list_with_a_gap_or_an_unavailable_product_fails_its_test(copied, damage):
    with duckdb.connect(copied.database) as db:
        db.sql(f"update endcap__next_purchases {damage}")
    with pytest.raises(DbtFailure, match="next_lists_are_whole_and_allowed"):
        copied.run("next_lists_are_whole_and_allowed", "test")
