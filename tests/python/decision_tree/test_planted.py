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
    assert transfer.share[stays_in_nest].sum() / transfer.share.sum() == approx(0.83, abs=0.1)


def test_the_review_skips_the_delisted_and_protects_the_launch(simulated):
    ranking = simulated.sql("from endcap__delist_ranking").df().set_index("product_name")
    assert ranking.protected_as.dropna().to_dict() == {truth.LAUNCHED: "launch"}
    assert not set(truth.DELISTED) & set(ranking.index)


def test_rfm_segments_rise_with_spend(simulated):
    spend = simulated.sql("select rfm_segment, avg(amount) from endcap__customer_segments group by 1 order by 2")
    assert [segment for segment, _ in spend.fetchall()] == ["low_value", "mid_value", "high_value"]
