import numpy as np
import pytest
from decision_tree.shoppers import nested_shop, trips_of
from pytest import approx

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.review import ranking
from endcap.decision_tree.review.choice import OTHER_KINDS, Shelf
from endcap.decision_tree.transfer import destinations, readiness_to_switch
from endcap.decision_tree.walk_away import Exits, ShopTraffic, measure_exits, walk_away_by_category
from endcap.decision_tree.walk_away.readings import pooled

NESTS = np.repeat(np.arange(4), 6)


def shelf_of(kinds, demand, worth=1.0, walk_away=0.3):
    kinds, demand, worth, walk_away = np.broadcast_arrays(kinds, np.array(demand, float), worth, walk_away)
    return Shelf(0 * kinds, kinds, demand, worth, walk_away)


def test_demand_moves_to_the_items_own_nest(seed):
    trips = nested_shop(NESTS, 2000, seed=seed)
    moves = destinations(trips, Likeness.of(trips))
    assert moves.sum(axis=1) == approx(1) and not moves.diagonal().any()
    assert moves[0, :6].sum() > 0.7


def test_an_item_with_loyal_buyers_is_seldom_dropped():
    loyal, fickle, _ = readiness_to_switch(trips_of(["A"] * 50, ["B", "C"] * 25))
    assert loyal < 0.5 < 1 < fickle


@pytest.mark.parametrize("traffic", [0, 50], ids=["across customers", "over time too"])
@pytest.mark.parametrize("planted", [0.1, 0.6])
def test_the_walk_away_share_is_recovered(planted, traffic, seed):
    trips = nested_shop(
        NESTS, 6000, 16, on_sale=lambda store, day, item: (item > 2) | (day < 180), walk_away=planted, seed=seed
    )
    found = measure_exits(
        trips, np.arange(24) <= 2, ShopTraffic(np.arange(365), np.bincount(trips.day) + 100 * traffic)
    )
    fit = walk_away_by_category({"tea": found}, 0.3)["tea"]
    assert (fit.source, fit.exit_count) == ("fitted_category", 3)
    assert fit.share == approx(planted, abs=0.1)


def test_readings_that_disagree_widen_the_interval_and_then_give_way_to_the_setting():
    def fit(*shares):
        exits = pooled([Exits(item_count=4), *(Exits.from_reading(share, 1, 0.01) for share in shares)])
        return walk_away_by_category({"tea": exits}, 0.3)["tea"]

    assert fit(0.5, 0.5, 0.5, 0.5).standard_error == approx((400 + 25) ** -0.5)
    assert fit(0.3, 0.7, 0.3, 0.7).standard_error > 0.09
    assert fit(-0.5, 1.5, -0.5, 1.5)[:2] == (0.3, "setting")


def test_losses_are_those_of_a_textbook_nested_logit():
    """Shares from the utilities, with an outside option so large that it takes what leaves a nest."""
    steepness, demand = 0.4, np.array([5.0, 3, 2, 1])

    def nest_demand(is_left):
        appeal = (demand * is_left).sum() ** steepness
        return appeal / (appeal + 1e9)

    lost = shelf_of(0, demand, walk_away=steepness).in_turn(np.array([3, 1, 2, 0])).demand
    left = np.array([[1, 1, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0]])
    assert np.cumsum(lost) == approx([11 * (1 - nest_demand(each) / nest_demand(1)) for each in left])


def test_walk_away_rises_as_like_products_go_and_unlike_ones_are_no_cover():
    avocados_and_bananas = shelf_of([0, 0, 0, 0, 1], [1, 1, 1, 1, 500])
    lost = avocados_and_bananas.in_turn(np.arange(4)).demand
    assert (np.diff(lost) > 0).all() and lost[0] == approx(0.33, abs=0.01)
    assert lost.sum() == approx(4 * (1 - OTHER_KINDS))
    assert avocados_and_bananas.together(np.ones(5, bool)).walks_away == approx(1)


def test_two_substitutes_are_not_both_dropped_as_each_others_cover():
    shelf = shelf_of([0, 0, 0, 1, 1], [10, 10, 11, 12, 200])
    is_free = ~ranking.is_last_of_kind(shelf)
    assert ranking.cheapest_first(shelf, is_free, np.ones(5), budget=1).tolist() == [0, 3, 1]


def test_a_loss_leader_does_not_use_up_the_budget():
    shelf = shelf_of(0, [1, 2, 100, 300], worth=[0.3, 0.3, -0.1, 0.3])
    order = ranking.cheapest_first(shelf, np.arange(4) < 3, np.ones(4), budget=0.01)
    assert order.tolist() == [0, 1, 2]
    assert ranking.is_within_budget(shelf, order, shelf.in_turn(order).demand, 0.01).tolist() == [True, True, False]


@pytest.mark.parametrize("seed", range(10))
def test_each_removal_is_the_cheapest_by_brute_force(seed):
    rng = np.random.default_rng(seed)
    shelf = shelf_of(rng.permutation(12) % 3, rng.lognormal(size=12))
    is_free = ~ranking.is_last_of_kind(shelf)

    def loss(items):
        is_removed = np.isin(np.arange(12), items)
        return (shelf.demand * (1 - shelf.together(is_removed).worth_kept)) @ is_removed

    order = ranking.cheapest_first(shelf, is_free, np.ones(12), budget=1).tolist()
    assert sorted(order) == np.flatnonzero(is_free).tolist()
    for turn, (item, lost) in enumerate(zip(order, shelf.in_turn(np.array(order)).worth, strict=True)):
        assert item == min(order[turn:], key=lambda other: loss([*order[:turn], other]))
        assert lost == approx(loss(order[: turn + 1]) - loss(order[:turn]))
