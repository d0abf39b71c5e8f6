import shutil
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import pytest
from dbt_runs import DbtFailure
from pytest import approx
from scipy.special import softmax

from endcap.demo import demo_shop, truth
from endcap.demo.upsell import CONVERSION_RATES
from endcap.upsell.blend import terms_of
from endcap.upsell.shop import read_shop
from endcap.upsell.signals import Options, fit_signals


@pytest.fixture
def ids(simulated):
    return dict(simulated.sql("select product_name, product_id from endcap__upsell_products").fetchall())


@pytest.mark.parametrize(("first", "second"), truth.COMPLEMENTS)
def test_a_planted_complement_is_the_first_offer_and_names_its_cause(simulated, ids, first, second):
    cart = [ids[first], ids["Cloverdell Eggs"]]
    offers = simulated.execute("select product_name, because_product_name from endcap_upsell(?, 1)", [cart])
    assert offers.fetchall() == [(second, first)]
    query = "select paired_product_name, confidence from endcap__bought_together where product_name = ? and rank = 1"
    assert simulated.execute(query, [first]).fetchall() == [
        (second, approx(truth.COMPLEMENTS[first, second], abs=0.08))
    ]


@pytest.mark.journey
def test_the_oldest_duckdb_that_opens_the_file_runs_the_macro(demo):
    [(path,)] = demo.sql("select path from duckdb_databases() where not internal").fetchall()
    query = "select product_id from endcap_upsell(['P0164'], 3, max_per_category := 2, complements_only := true)"
    script = f"import duckdb; db = duckdb.connect({path!r}, read_only=True); print(db.sql({query!r}).fetchall())"
    old = [sys.executable, "-m", "uv", "run", "--no-project", "--isolated", "--with", "duckdb==1.1.3", "python"]
    assert subprocess.check_output([*old, "-c", script], text=True).strip() == str(demo.sql(query).fetchall()) != "[]"


def test_delisted_products_are_not_offered(simulated):
    names = {name for (name,) in simulated.sql("select product_name from endcap_upsell([], 1000)").fetchall()}
    assert truth.LAUNCHED in names
    assert not names & {*truth.DELISTED, truth.CARRIER_BAG}


def test_the_macro_scores_the_terms_that_the_blend_was_fitted_on(demo):
    names = ["products", "upsell_baskets", "upsell_lines", "upsell_shelves"]
    shop = read_shop(*(demo.table(f"int_endcap__{name}") for name in names))
    carts = shop.carts(0, 30)
    signals = fit_signals(shop.history(0), carts.products, Options(120, 100, True))
    choices = demo.sql("from endcap__upsell_choices order by position").df()
    scales, weights = (choices.value[choices.kind == kind].to_numpy() for kind in ("scale", "weight"))
    ids = demo.sql("select product_id from int_endcap__products order by product_key").df().product_id.to_numpy()
    restricted = dict(demo.sql("select product_id, kind from endcap__restricted_products").fetchall())
    for cart, (products, values) in zip(carts.contents.toarray(), signals.candidates(carts.contents), strict=True):
        kinds = [restricted.get(product) for product in ids]
        is_allowed = np.array([kinds[each] in (None, *np.array(kinds)[cart > 0]) for each in products])
        products, values = products[is_allowed], values[:, is_allowed]
        chances = softmax(weights @ terms_of(values, scales, cart.sum(), signals.product_facts[:, products]))
        served = demo.execute(
            "select product_id, score from endcap_upsell(?, 1000) where score > 0", [list(ids[cart > 0])]
        )
        assert dict(served.fetchall()) == approx(dict(zip(ids[products], chances, strict=True)), 1e-3)


def test_the_batch_gives_what_the_macro_gives(demo):
    for cart_id, cart in demo.sql(
        "select cart_id, list(product_id) from stg_endcap__upsell_carts group by all"
    ).fetchall():
        single = demo.execute("from endcap_upsell(?, 10)", [cart]).df()
        batch = demo.execute("from endcap__upsell_cart_offers where cart_id = ? order by rank", [cart_id]).df()
        pd.testing.assert_frame_equal(batch[single.columns], single)


def test_the_learnt_scorers_beat_best_sellers_and_expert_rules(simulated):
    query = "select scorer, value from endcap__upsell_evaluation where measure = 'ndcg_at_10' and training_age_days = 0"
    ndcg = dict(simulated.sql(query).fetchall())
    assert min(ndcg["blend"], ndcg["weighted_sum"]) > 1.1 * max(ndcg["best_sellers"], ndcg["expert_rules"])


def test_the_experiment_finds_its_planted_lift(simulated):
    row = simulated.sql("from endcap__upsell_experiment where not is_control").df().iloc[0]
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
        "assert_endcap__product_pairs": "product_pairs set confidence = 2 where rowid = 0",
        "assert_endcap__upsell_choices": "upsell_choices set value = 0 where position = 1",
        "upsell_beats_best_sellers": "upsell_evaluation set value = 0 where is_in_use",
        "upsell_split_is_as_planned": "upsell_experiment set is_split_as_planned = false",
        "trees_beat_their_baselines": "tree_evaluation set score = -1 where is_in_use and measure = 'switch_cohesion'",
    }
    [(path,)] = demo.sql("select path from duckdb_databases() where not internal").fetchall()
    with duckdb.connect(shutil.copy(path, workbench.database)) as broken:
        for change in breakages.values():
            broken.execute(f"update endcap__{change}")
    with pytest.raises(DbtFailure, match=r"(?s)assert_endcap__product_pairs.*assert_endcap__upsell_choices"):
        workbench.run("assert_endcap__product_pairs assert_endcap__upsell_choices", "test")
    warned = workbench.run("upsell_beats_best_sellers upsell_split_is_as_planned trees_beat_their_baselines", "test")
    assert [result.status for result in warned].count("warn") == 3
