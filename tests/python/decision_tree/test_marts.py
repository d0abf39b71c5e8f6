"""The marts of a small shop, built with most settings changed."""

import re
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from dbt_runs import DbtFailure, run_dbt
from decision_tree.shoppers import nested_shop
from pytest import approx
from scipy.cluster.hierarchy import is_valid_linkage, linkage

ROOT = Path(__file__).parents[3]
MARTS = [path.stem for path in sorted((ROOT / "models/decision_tree/marts").glob("*.sql"))]
TEA = "product | all | Tea"
START = pd.Timestamp("2024-01-01")
SETTINGS = {
    "as_of": "2024-12-31",
    "tree_method": "basket_q",
    "tree_levels": ["product", "brand", "category"],
    "tree_min_customers": 3,
    "tree_min_quantity": 5,
    "tree_max_items": 9,
    "tree_max_lines": 2500,
    "tree_segments": ["*"],
    "tree_stores": ["0", "1"],
    "tree_must_keep": ["tea1"],
    "tree_delist": ["tea0", "tea2", "gone", "it's {odd}", "anonymous"],
}


def line(basket, product, customer, day, store="0", quantity=1):
    return (str(basket), product, str(customer), START + pd.Timedelta(days=int(day)), store, quantity, 2.0 * quantity)


def shop():
    tea = nested_shop(np.repeat([0, 1], 4), customers=200)
    rows = zip(tea.basket, tea.item, tea.customer, tea.day, tea.store, strict=True)
    lines = [line(basket, f"tea{item}", f"c{c}", day, str(store)) for basket, item, c, day, store in rows]
    lines += [(basket, "tea7", *rest) for basket, _, *rest in lines[::5]]
    lines += [line(f"g{n}", "gone", f"c{n}", 10, quantity=2) for n in range(4)]
    lines += [line(f"s{n}", "slow", f"c{n}", 200 + 80 * n) for n in range(3)]
    lines += [
        line("n", "new", "c1", 360),
        line("o", "once", "c1", 360),
        line("r", "rare", "c1", 360),
        line("last", "tea0", "c1", 364),
    ]
    lines += [line("a", "anonymous", "guest", 360)]
    lines += [line(f"l{day}", "local", "c1", day, "1") for day in range(0, 365, 7)]
    lines += [line(f"e{n}", "elsewhere", f"c{n}", 360, "2") for n in range(9)]
    lines += [line(f"j{n}", f"jam{item:02}", f"c{n}", 340) for n in range(250) for item in range(12)]
    columns = ["basket_id", "product_id", "customer_id", "purchased_at", "store_id", "quantity", "amount"]
    transactions = pd.DataFrame(lines, columns=columns)

    products = transactions[["product_id"]].drop_duplicates()
    products["category"] = (
        products.product_id.str[:3].map({"jam": "Jam", "rar": "Rare", "ano": "Unknown buyers"}).fillna("Tea")
    )
    products["brand"] = products.product_id.map({f"tea{item}": "AB"[item // 4] for item in range(8)})
    products["unit_cost"] = np.where(products.category == "Tea", 1.5, np.nan)
    products["launched_at"] = products.product_id.map({"new": "2024-12-20", "tea3": "2020-01-01"})
    customers = pd.DataFrame({"customer_id": [f"c{n}" for n in range(200)], "segment": ["few"] * 2 + ["most"] * 198})
    return {"transactions": transactions, "products": products, "customers": customers}


@pytest.fixture(scope="module")
def build_shop(tmp_path_factory):
    """Segments add a ref, so these builds need a parse of their own. They share it, and their input paths."""
    folder = tmp_path_factory.mktemp("shop")

    def build_shop(name, inputs):
        paths = {key: folder / f"{key}.parquet" for key in inputs}
        for key, frame in inputs.items():
            frame.to_parquet(paths[key], index=False)
        run_dbt("run", "--select", "+tag:decision_tree", folder=folder, settings=SETTINGS | paths)
        return duckdb.connect((folder / "endcap.duckdb").rename(folder / f"{name}.duckdb"), read_only=True)

    return build_shop


@pytest.fixture(scope="module")
def db(build_shop):
    return build_shop("shop", shop())


def rows(db, query, key):
    return db.sql(query).df().set_index(key)


def test_the_published_tree_follows_from_the_four_counts(db):
    pairs = db.sql(f"from endcap__tree_pairs where tree_id = '{TEA}' order by a_item_id, b_item_id").df()
    ad, bc = pairs.baskets_neither * pairs.baskets_both, pairs.baskets_a_only * pairs.baskets_b_only
    merges = db.sql(f"from endcap__tree_merges where tree_id = '{TEA}' order by step").df()
    found = merges[["left_index", "right_index", "distance", "item_count"]].to_numpy(float)
    assert is_valid_linkage(found) and found[:, 2].max() > 0
    assert found == approx(linkage(1 + (ad - bc) / (ad + bc), "average"))


def test_items_need_buyers_and_quantity_in_the_chosen_stores(db):
    items = rows(db, f"from endcap__tree_items where tree_id = '{TEA}'", "item_id")
    assert sorted(items.index) == ["gone", *(f"tea{item}" for item in range(8))]


def test_other_levels_have_their_own_leaves(db):
    items = db.sql("select tree_id, item_id from endcap__tree_items where level <> 'product' and segment = 'all'")
    assert set(items.fetchall()) == {
        ("brand | all | Tea", "A"),
        ("brand | all | Tea", "B"),
        ("category | all | (all categories)", "Jam"),
        ("category | all | (all categories)", "Tea"),
    }


def test_each_tree_says_what_it_lacks(db):
    trees = rows(db, "from endcap__trees", "tree_id")
    assert trees.use_tree_id["product | few | Tea"] == TEA
    assert trees.use_tree_id["product | most | Tea"] == "product | most | Tea"
    assert trees.status[[TEA, "brand | all | Tea", "product | all | Rare"]].tolist() == ["built", "thin", "not_built"]
    assert "only the 9 items" in trees.note["product | all | Jam"]
    assert trees.items_left_out["product | all | Jam"] == 3
    assert "one customer in 2" in trees.note["category | all | (all categories)"]
    assert trees.loc[TEA, ["walk_away_share", "walk_away_source"]].tolist() == [0.3, "setting"]


def test_no_demand_moves_to_an_item_that_is_off_sale(db):
    transfer = db.sql(f"from endcap__demand_transfer where tree_id = '{TEA}'").df()
    assert "gone" in set(transfer.from_item_id) - set(transfer.to_item_id)


def test_the_ranking_protects_and_counts_per_store_week(db):
    ranking = rows(db, "from endcap__delist_ranking", "product_id")
    assert ranking.protected_as.dropna().to_dict().items() >= {"tea1": "must_keep", "new": "launch"}.items()
    assert "gone" not in ranking.index
    assert ranking.loc["slow", ["delist_rank", "is_recommended", "is_in_tree"]].tolist() == [1, True, False]
    assert ranking.store_count[["once", "local", "tea0"]].tolist() == [1, 1, 2]
    assert pd.isna(ranking.protected_as["once"])
    assert ranking.value_per_store_week["local"] == approx(0.5, rel=0.2)
    assert ranking.measure[["tea0", "jam00"]].tolist() == ["margin", "sales"]


def test_every_ranked_product_shows_where_its_demand_goes_and_what_it_loses_alone(db):
    found = db.sql("""
        select product_id, weekly_loss_alone / weekly_value as lost, walk_away_share,
            sum(share) filter (where to_item_id is null) as walks, count(to_item_id) as destinations
        from endcap__delist_ranking as ranking
        join endcap__demand_transfer as moves on ranking.tree_id = moves.tree_id and product_id = from_item_id
        where category = 'Tea' group by all
    """).df()
    assert {"slow", "once", "tea0"} <= set(found.product_id) and (found.destinations >= 5).all()
    assert found.walks.tolist() == approx(found.walk_away_share.tolist())
    assert found.lost.tolist() == approx(found.walk_away_share.tolist())


def test_who_is_hurt_matches_the_till_lines(db):
    inputs = shop()
    lines = inputs["transactions"].merge(inputs["products"]).query("category == 'Tea' and store_id != '2'")
    bought = lines[lines.purchased_at > START][["customer_id", "product_id"]].drop_duplicates()
    only = bought.drop_duplicates("customer_id", keep=False)
    ranking = rows(db, "from endcap__delist_ranking where product_id like 'tea%'", "product_id").sort_index()
    assert ranking.buyer_count.tolist() == bought.product_id.value_counts()[ranking.index].tolist()
    assert (
        ranking.exclusive_buyer_count.tolist()
        == only.product_id.value_counts().reindex(ranking.index, fill_value=0).tolist()
    )


def test_the_curve_ends_above_the_protected_items_own_sales(db):
    curve = db.sql(f"from endcap__range_curve where tree_id = '{TEA}' order by removed_count").df()
    assert curve.share_kept.is_monotonic_decreasing
    protected = db.sql("select count(protected_as) from endcap__delist_ranking where category = 'Tea'").fetchall()
    assert [(curve.range_size.iloc[-1],)] == protected
    assert (curve.share_kept > curve.share_kept_without_transfer).iloc[1:].all()


def test_a_delist_list_is_scored_as_a_whole(db):
    scores = rows(db, "from endcap__delist_scores", "product_id")
    assert scores.status[SETTINGS["tree_delist"]].tolist() == [
        "scored",
        "scored",
        "not_on_sale",
        "unknown_product",
        "no_tree",
    ]
    assert (
        scores.walk_away_share["tea0"] > rows(db, "from endcap__delist_ranking", "product_id").walk_away_share["tea0"]
    )
    assert scores.weekly_loss["tea0"] == approx(scores.weekly_value["tea0"] * scores.walk_away_share["tea0"])


def test_row_order_and_rows_after_the_cut_off_change_nothing(db, build_shop):
    inputs = shop()
    later = inputs["transactions"].assign(purchased_at=pd.Timestamp("2025-01-05"))
    inputs["transactions"] = pd.concat([inputs["transactions"], later])
    other = build_shop("shuffled", {key: frame.sample(frac=1, random_state=0) for key, frame in inputs.items()})
    for mart in MARTS:
        assert other.sql(f"from {mart} order by all").fetchall() == db.sql(f"from {mart} order by all").fetchall(), mart


def test_without_customers_the_marts_are_empty_and_their_tests_pass(build):
    lines = shop()["transactions"][["basket_id", "product_id"]]
    empty = build("+tag:decision_tree", {"transactions": lines}, command="build")
    assert [mart for mart in MARTS if empty.sql(f"from {mart}").fetchall()] == []


def test_the_data_tests_notice_broken_tables(workbench, db):
    with duckdb.connect(workbench.database) as broken:
        for table in ("int_endcap__tree_candidates", "int_endcap__tree_shelves"):
            broken.register("built", db.table(table).df())
            broken.sql(f"create or replace table {table} as from built")
        for mart in ("tree_merges", "demand_transfer", "tree_pairs"):
            broken.register("built", db.sql(f"from endcap__{mart}").df())
            broken.sql(f"create or replace table endcap__{mart} as from built offset 1")
        broken.sql("update endcap__tree_pairs set basket_q = -basket_q")
    tests = ["transfer_shares_sum_to_one", "merges_join_every_leaf", "assert_endcap__tree_pairs"]
    with pytest.raises(DbtFailure) as failure:
        workbench.run(" ".join(f"{test}*" for test in tests), "test")
    assert all(re.search(rf"{test}\w*: Got \d+ result", str(failure.value)) for test in tests)


def test_past_the_limit_on_pairs_the_largest_trees_keep_fewer_items(build):
    products = pd.DataFrame({"product_id": list("ABCDEFxy"), "category": ["large"] * 6 + ["small"] * 2})
    lines = products[["product_id"]].assign(basket_id="1", customer_id="ana")
    inputs = {"transactions": lines, "products": products}
    db = build("+endcap__trees", inputs, tree_min_customers=1, tree_max_pairs=10)
    large, small = db.sql("select item_count, note from endcap__trees order by category").fetchall()
    assert (large[0], small[0]) == (4, 2)  # 6 + 1 pairs; a fifth item would make 11
    assert "endcap_tree_max_pairs" in large[1] and "endcap_tree_max_pairs" not in small[1]


def test_a_few_undated_lines_give_a_thin_tree_and_a_review_in_units(build):
    lines = pd.DataFrame({"basket_id": list("11223"), "product_id": list("ACBCA"), "customer_id": list("xxxxy")})
    tiny = build("+tag:decision_tree", {"transactions": lines}, command="build", tree_min_customers=1, tree_clusters=2)
    assert tiny.sql("select status, cluster_count from endcap__trees").fetchall() == [("thin", 2)]
    assert tiny.sql("select a_item_id, b_item_id from endcap__tree_pairs where switches_a_to_b > 0").fetchall() == [
        ("A", "B")
    ]
    review = tiny.sql("select distinct measure, is_recommended, caveat from endcap__delist_ranking").fetchall()
    assert review == [("units", False, "Under 12 weeks of sales are too few to recommend a cut.")]


def test_products_without_categories_are_grouped_by_the_words_that_their_buyers_bear_out(build):
    rng = np.random.default_rng(0)
    things, colours = ["candle", "mug", "lantern", "apron"], ["red", "blue", "ivory", "green", "pink"]
    names = [f"{colours[n % 5]} {things[n % 4]}{'s' * (n % 3 == 0)} no {n}" for n in range(240)]
    products = pd.DataFrame({"product_id": map(str, range(240)), "product_name": names})
    customer = np.repeat(np.arange(300), 12)
    product = (
        4 * rng.integers(60, size=3600) + np.where(rng.random(3600) < 0.8, customer, rng.integers(4, size=3600)) % 4
    )
    lines = pd.DataFrame({"basket_id": np.arange(3600), "customer_id": customer + 1, "product_id": product})
    db = build("+endcap__trees", {"transactions": lines, "products": products}, tree_min_customers=1)
    found = db.sql("select category, is_derived, item_count from endcap__trees order by 1").fetchall()
    assert found == [(f"{thing} (derived)", True, 60) for thing in sorted(things)]
