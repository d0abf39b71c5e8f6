"""The truths that the simulator plants come back under each seed."""

import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import adjusted_rand_score

from endcap.demo import simulate, truth

planted_categories = pytest.mark.parametrize("category", truth.CHOICE_ORDER)


@pytest.fixture(scope="module")
def products():
    return simulate(scale=0.1).products.to_pandas().set_index("product_id")


@pytest.fixture
def trees(simulated):
    return simulated.sql("from endcap__trees where level = 'product' and segment = 'all'").df().set_index("category")


@planted_categories
def test_the_clusters_are_the_nests(simulated, products, trees, category):
    items = simulated.execute("from endcap__tree_items where tree_id = ?", [trees.tree_id[category]]).df()
    nests = products.loc[items.item_id, truth.CHOICE_ORDER[category][0]]
    assert adjusted_rand_score(nests, items.cluster_id) >= 0.9
    assert trees.stability[category] >= 0.9
    labels = simulated.execute(
        "select label from endcap__tree_clusters where tree_id = ?", [trees.tree_id[category]]
    ).df()
    assert set(labels.label) == {f"{nests.name}: {value}" for value in nests}


@planted_categories
def test_the_order_of_decisions_leaves_out_the_toss_up(trees, category):
    assert trees.decision_order[category] == ", then ".join(truth.CHOICE_ORDER[category][:2])


@planted_categories
def test_the_walk_away_share_is_fitted(trees, category):
    assert trees.walk_away_source[category].startswith("fitted")
    error = trees.walk_away_standard_error[category]
    assert abs(trees.walk_away_share[category] - truth.WALK_AWAY_SHARE) < 2.5 * error < 0.2


@planted_categories
def test_the_transfer_matches_what_the_delisting_did(simulated, products, trees, category):
    """Compare each nest's sales after the delisting with its sales before, less what should have left the nest."""
    nest = products[truth.CHOICE_ORDER[category][0]]
    sales = simulated.execute(
        """select product_id, count_if(purchased_at < $day) as earlier, count_if(purchased_at >= $day) as later
        from int_endcap__purchases join int_endcap__products using (product_key)
        where category = $category group by all""",
        {"day": truth.DELISTED_ON, "category": category},
    ).df()
    sales = sales.set_index("product_id")
    transfer = simulated.execute("from endcap__demand_transfer where tree_id = ?", [trees.tree_id[category]]).df()
    transfer = transfer[transfer.from_item_id.map(products.product_name).isin(truth.DELISTED)].dropna()
    moved = (transfer.share * transfer.from_item_id.map(sales.earlier)).groupby(transfer.to_item_id.map(nest)).sum()
    foreseen = sales.earlier[sales.later > 0].groupby(nest).sum() + moved
    actual = sales.later.groupby(nest).sum()
    pd.testing.assert_series_equal(foreseen / foreseen.sum(), actual / actual.sum(), atol=0.015, check_names=False)

    stays_in_nest = transfer.from_item_id.map(nest) == transfer.to_item_id.map(nest)
    # The truth is 0.83. Switches are shrunk towards market share, which alone would give about 0.25.
    assert 0.65 < transfer.share[stays_in_nest].sum() / transfer.share.sum() < 0.9


def test_the_review_protects_what_was_planted_and_cuts_the_slow_sellers(simulated):
    ranking = simulated.sql("from endcap__delist_ranking").df().set_index("product_name")
    reasons = ranking.protected_as[ranking.category.isin(["Tea", *truth.CHOICE_ORDER])].dropna()
    assert reasons[reasons != "last_of_kind"].to_dict() == {
        truth.LAUNCHED: "launch",
        truth.SEASONAL: "seasonal",
        truth.OUT_OF_STOCK: "absent",
        truth.NO_SUBSTITUTE: "no_substitute",
    }
    teas = ranking[ranking.category == "Tea"]
    assert set(teas.index[teas.is_recommended]) == set(truth.SLOW_SELLERS)
    assert teas.exclusive_buyer_count[truth.NO_SUBSTITUTE] == teas.buyer_count[truth.NO_SUBSTITUTE] > 20
    assert not ranking.groupby(["category", "kind"], dropna=False).is_recommended.all().any()
    assert not set(truth.DELISTED) & set(ranking.index)


def test_the_successor_is_told_from_the_delistings(simulated):
    found = simulated.sql("select product_name, left_as, successor_name from endcap__range_departures").fetchall()
    assert set(found) == {
        (truth.REPLACED, "replaced", truth.SUCCESSOR),
        *((name, "delisted", None) for name in truth.DELISTED),
    }


def test_the_backtest_serves_its_best_model_and_the_cut_sold_what_was_stated(simulated):
    trials = simulated.sql("from endcap__delist_evaluation").df()
    assert trials.later_weekly_loss[trials.sets_rank].item() == trials.later_weekly_loss.min()
    served = trials[trials.sets_value].iloc[0]
    assert served.deviance == trials.deviance.min()
    assert served.stated_weekly_value == approx(served.later_weekly_value, rel=0.1)
    assert served.interval_coverage == approx(0.9, abs=0.07)


def test_rfm_segments_rise_with_spend(simulated):
    spend = simulated.sql("select rfm_segment, avg(amount) from endcap__customer_segments group by 1 order by 2")
    assert [segment for segment, _ in spend.fetchall()] == ["low_value", "mid_value", "high_value"]
