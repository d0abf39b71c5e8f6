import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from dbt_runs import DbtFailure
from endcap.upsell.scorers import score, top_offers
from endcap.upsell.tables import read_blend, read_shop
from pytest import approx

from endcap.demo import demo_shop, truth
from endcap.demo.upsell import CONVERSION_RATES
from endcap.upsell.signals import Options


@pytest.fixture(scope="module")
def ids(demo):
    return dict(demo.sql("select product_name, product_id from endcap__upsell_products").fetchall())


@pytest.mark.parametrize(("first", "second"), truth.COMPLEMENTS)
def test_a_planted_complement_is_the_first_offer_and_names_its_cause(demo, ids, first, second):
    cart = [ids[first], ids["Cloverdell Eggs"]]
    offers = demo.execute("select product_name, because_product_name from endcap_upsell(?, 1)", [cart])
    assert offers.fetchall() == [(second, first)]
    query = "select paired_product_name, confidence from endcap__bought_together where product_name = ? and rank = 1"
    assert demo.execute(query, [first]).fetchall() == [(second, approx(truth.COMPLEMENTS[first, second], abs=0.08))]


def test_delisted_products_are_not_offered(demo):
    names = {name for (name,) in demo.sql("select product_name from endcap_upsell([], 1000)").fetchall()}
    assert truth.LAUNCHED in names
    assert not names & {*truth.DELISTED, truth.CARRIER_BAG}


def test_the_macro_serves_what_the_evaluation_scores(demo):
    names = ["products", "upsell_baskets", "upsell_lines", "upsell_shelves"]
    shop = read_shop(*(demo.table(f"int_endcap__{name}") for name in names))
    history, carts = shop.history(0), shop.carts(0, 30)
    blend = read_blend(demo.table("endcap__upsell_choices"))
    scores = list(score("blend", history, carts, blend, pd.DataFrame(), Options(120, 100, True)))
    lists = top_offers(iter(scores), history, carts, 10)
    ids = demo.sql("select product_id from int_endcap__products order by product_key").df().product_id.to_numpy()
    for cart, (products, values), expected in zip(carts.contents.toarray(), scores, lists, strict=True):
        served = demo.execute("from endcap_upsell(?, 1000) where score > 0", [list(ids[cart > 0])]).df()
        assert list(served.product_id[:10]) == list(ids[expected])
        assert dict(zip(served.product_id, served.score, strict=True)) == approx(
            dict(zip(ids[products], values, strict=True)), 1e-3
        )


def test_the_batch_gives_what_the_macro_gives(demo):
    for cart_id, cart in demo.sql(
        "select cart_id, list(product_id) from stg_endcap__upsell_carts group by all"
    ).fetchall():
        single = demo.execute("from endcap_upsell(?, 10)", [cart]).df()
        batch = demo.execute("from endcap__upsell_cart_offers where cart_id = ? order by rank", [cart_id]).df()
        pd.testing.assert_frame_equal(batch[single.columns], single)


def test_the_learnt_scorers_beat_best_sellers_and_expert_rules(demo):
    query = "select scorer, value from endcap__upsell_evaluation where measure = 'ndcg_at_10' and training_age_days = 0"
    ndcg = dict(demo.sql(query).fetchall())
    assert min(ndcg["blend"], ndcg["weighted_sum"]) > 1.1 * max(ndcg["best_sellers"], ndcg["expert_rules"])


def test_the_experiment_finds_its_planted_lift(demo):
    row = demo.sql("from endcap__upsell_experiment where not is_control").df().iloc[0]
    assert (
        0
        < row.conversion_lift_low
        < CONVERSION_RATES["blend"] / CONVERSION_RATES["control"] - 1
        < row.conversion_lift_high
    )
    assert row.is_split_as_planned


def test_shuffled_rows_and_rows_after_the_cut_off_change_nothing(demo, build):
    [(as_of,)] = demo.sql("select as_of from int_endcap__span").fetchall()
    lines = demo_shop().transactions.to_pandas()
    later = lines.tail(5000).assign(purchased_at=as_of, product_id=np.resize(["P0002", "brand new"], 5000))
    inputs = {
        "transactions": pd.concat([lines, later]).sample(frac=1, random_state=0),
        "products": demo_shop().products.to_pandas().sample(frac=1, random_state=0),
    }
    again = build("+endcap__upsell_products +endcap__upsell_evaluation +endcap__bought_together", inputs, as_of=as_of)
    for table in [
        "upsell_products",
        "upsell_shoppers",
        "bought_together",
        "upsell_evaluation where scorer <> 'expert_rules'",
    ]:
        query = f"from endcap__{table} order by all"
        assert again.sql(query).fetchall() == demo.sql(query).fetchall(), table


def test_the_data_tests_catch_broken_tables(demo, workbench):
    breakages = {
        "product_pairs_are_in_range": "product_pairs set confidence = 2 where rowid = 0",
        "upsell_choices_are_usable": "upsell_choices set value = 0 where position = 1",
        "upsell_beats_best_sellers": "upsell_evaluation set value = 0 where is_in_use",
        "upsell_split_is_as_planned": "upsell_experiment set is_split_as_planned = false",
    }
    [(path,)] = demo.sql("select path from duckdb_databases() where not internal").fetchall()
    with duckdb.connect(shutil.copy(path, workbench.database)) as broken:
        for change in breakages.values():
            broken.execute(f"update endcap__{change}")
    with pytest.raises(DbtFailure, match=r"(?s)product_pairs_are_in_range.*upsell_choices_are_usable"):
        workbench.run("product_pairs_are_in_range upsell_choices_are_usable", "test")
    warned = workbench.run("upsell_beats_best_sellers upsell_split_is_as_planned", "test")
    assert [result.status for result in warned].count("warn") == 2
