"""What must not change a retailer's results, and the smallest shops that must still get some."""

import pandas as pd
import pytest
from dbt_runs import TINY_SHOP

from endcap.demo import simulate

AS_OF = "2025-06-01 00:00:00"
MARTS = ["next_purchases", "next_categories", "next_evaluation", "next_fallbacks", "repurchase", "repurchase_due"]


@pytest.fixture(scope="module")
def twins(build):
    """A simulated shop; then the same with later rows, shuffled, and with half of the other retailer's lines gone."""
    shop = simulate(scale=0.1, days=180)
    lines, products = shop.transactions.to_pandas(), shop.products.to_pandas()
    past = lines[lines.purchased_at < AS_OF]
    is_gone = (lines.retailer != "Fernway") & (lines.index % 2 == 0) & lines.index.isin(past.index[1:-1])
    settings = {"as_of": AS_OF, "next_model": "blend", "next_sample_customers": 200, "next_min_region_customers": 80}
    return [
        build("+tag:next_purchase", {"transactions": own, "products": products}, **settings)
        for own in (past, lines[~is_gone].sample(frac=1, random_state=0))
    ]


@pytest.mark.parametrize("mart", [*MARTS, "regions", "region_favourites"])
def test_later_rows_row_order_and_other_retailers_change_nothing(twins, mart):
    first, second = (db.sql(f"from endcap__{mart} where retailer = 'Fernway' order by all").fetchall() for db in twins)
    assert first and first == second


def test_customers_outside_the_sample_get_whole_lists_from_the_blend(twins):
    query = """select count(*) as size, any_value(model) as model from endcap__next_purchases
               where retailer = 'Fernway' and list_name <> 'buy_again' group by customer_id"""
    lists = twins[0].sql(query).df()
    assert len(lists) > 250 and set(zip(lists["size"], lists.model, strict=True)) == {(20, "blend")}


@pytest.fixture(scope="module")
def tiny(build):
    """No dates, categories or prices. The chain has 25 regions of four customers."""
    rows = [
        *(("corner", "ann", basket, product) for basket, product in ["1A", "1B", "2B", "3B", "3C", "4C"]),
        *(("corner", "bob", "5", product) for product in "AA"),
        ("kiosk", "ann", "6", "Z"),
        ("stall", None, "7", "Y"),
    ]
    lines = pd.DataFrame(rows, columns=["retailer", "customer_id", "basket_id", "product_id"])
    chain = [("chain", f"c{n}", f"b{n}", f"p{n % 7}", f"r{n % 25:02}") for n in range(100)]
    lines = pd.concat([lines, pd.DataFrame(chain, columns=[*lines.columns, "region"])])
    settings = {"next_sample_customers": 10, "next_min_region_customers": 4}
    return build("+tag:next_purchase", {"transactions": lines}, command="build", **settings)


def test_with_nothing_to_learn_from_lists_follow_frequency_and_stay_within_the_retailer(tiny):
    query = """select (retailer, customer_id, list_name), string_agg(product_id, '' order by rank)
               from endcap__next_purchases where model = 'affinity' and retailer <> 'chain' group by 1"""
    assert dict(tiny.sql(query).fetchall()) == {
        ("corner", "ann", "next_basket"): "BCA",
        ("corner", "ann", "buy_again"): "BCA",
        ("corner", "bob", "next_basket"): "ABC",
        ("corner", "bob", "buy_again"): "A",
        ("corner", "bob", "discover"): "BC",
        ("kiosk", "ann", "next_basket"): "Z",
        ("kiosk", "ann", "buy_again"): "Z",
    }


def test_many_regions_share_a_bounded_sample_and_everyone_is_served(tiny):
    shoppers = tiny.sql("from int_endcap__next_shoppers where retailer = 'chain'").df()
    assert (shoppers.market.nunique(), shoppers.pool.nunique()) == (25, 20)
    assert 4 * 10 <= shoppers.is_sampled.sum() <= 5 * 10
    query = "select count(distinct customer_id) from endcap__next_purchases where retailer = 'chain'"
    assert tiny.sql(query).fetchall() == [(100,)]


def test_a_retailer_with_no_known_customers_has_a_fallback_list(tiny):
    query = "select product_id from endcap__next_fallbacks where retailer = 'stall' and region is null"
    assert tiny.sql(query).fetchall() == [("Y",)]


@pytest.mark.parametrize("mart", ["next_evaluation", "next_categories", "repurchase_due"])
def test_what_needs_dates_or_categories_is_empty_without_them(tiny, mart):
    assert tiny.sql(f"from endcap__{mart}").fetchall() == []


def test_too_few_customers_for_a_blend_are_still_scored_and_served(workbench):
    workbench.run("+tag:next_purchase", "build", **TINY_SHOP)
    served = workbench.rows("select distinct model from endcap__next_purchases")
    scored = workbench.rows("select distinct model from endcap__next_evaluation")
    assert served and ("affinity",) in scored and ("blend",) not in served + scored
