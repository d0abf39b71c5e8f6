import numpy as np
import pytest
from decision_tree.shoppers import nested_shop, trips_of
from pytest import approx

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.range_review import Shelf, delist_order
from endcap.decision_tree.transfer import Transfer
from endcap.decision_tree.walk_away import ShopTraffic, measure_exits

NESTS = np.repeat(np.arange(4), 6)
YEAR = np.arange(365)


def transfer_shares(trips, is_on_sale, level):
    return Transfer.of(trips, is_on_sale, Likeness.of(trips)).shares(level)


def test_demand_moves_to_the_items_own_nest_and_only_to_items_on_sale(seed):
    moves, walks = transfer_shares(nested_shop(NESTS, 2000, seed=seed), np.arange(24) != 1, 0.3)
    assert moves.sum(axis=1) + walks == approx(1)
    assert not moves[:, 1].any() and not moves.diagonal().any()
    assert moves[0, :6].sum() > 0.7 * moves[0].sum()
    assert walks == approx(0.3, abs=0.03)


def test_all_demand_walks_away_from_the_only_item_on_sale():
    assert transfer_shares(trips_of(["A", "B"]), np.array([True, False]), 0.3)[1][0] == 1


def test_more_walks_away_from_an_item_with_loyal_buyers():
    loyal, fickle, _ = transfer_shares(trips_of(["A"] * 50, ["B", "C"] * 25), np.ones(3, bool), 0.3)[1]
    assert fickle < 0.3 < loyal


@pytest.mark.parametrize("traffic", [0, 50], ids=["across customers", "over time too"])
@pytest.mark.parametrize("planted", [0.1, 0.6])
def test_the_walk_away_share_is_recovered(planted, traffic, seed):
    trips = nested_shop(
        NESTS, 6000, 16, on_sale=lambda store, day, item: (item > 2) | (day < 180), walk_away=planted, seed=seed
    )
    found = measure_exits(trips, ShopTraffic(YEAR, np.bincount(trips.day) + 100 * traffic))
    assert found.item_count == 3 and found.is_enough
    assert found.share == approx(planted, abs=0.1)


def test_a_shelf_that_never_changed_fits_nothing(seed):
    found = measure_exits(nested_shop(NESTS, seed=seed), ShopTraffic(YEAR, np.full(365, 1000)))
    assert found.item_count == 0 and not found.is_enough


def test_two_substitutes_are_not_both_dropped_as_each_others_cover():
    moves = np.array([[0, 0.9, 0], [0.9, 0, 0], [0.25, 0.25, 0], [0, 0, 0]])
    shelf = Shelf(np.array([10.0, 11, 10]), np.ones(3), np.ones(3), moves, 1 - moves.sum(axis=1))
    assert [removal.item for removal in delist_order(shelf, np.zeros(3, bool))] == [0, 2, 1]
    assert shelf.outcomes(np.array([True, True, False]))[0][:2].tolist() == [0, 0]


@pytest.mark.parametrize("seed", range(10))
def test_each_removal_is_the_cheapest_by_brute_force(seed):
    rng = np.random.default_rng(seed)
    shares = rng.random((7, 7)) * (1 - np.diag([1] * 6 + [0]))
    shares /= shares.sum(axis=1, keepdims=True)
    shelf = Shelf(rng.random(10), rng.random(10), rng.integers(1, 5, 10), shares[:, :6], shares[:, 6])

    def worth(removed):
        """Follow the demand: what lands on a removed item draws again from the same row."""
        left = [item for item in range(6) if item not in removed]
        rows = {item: shares[min(item, 6)] for item in removed}
        rates = {item: row[left] @ shelf.worth[left] / (row[left].sum() + row[6]) for item, row in rows.items()}
        return sum(shelf.demand[item] * rates.get(item, shelf.worth[item]) for item in range(10))

    removed = set()
    for removal in delist_order(shelf, is_protected=np.arange(10) == 2):
        losses = {item: worth(removed) - worth(removed | {item}) for item in set(range(10)) - removed - {2}}
        assert removal.item == min(losses, key=lambda item: losses[item] / shelf.stores[item])
        assert removal.worth_lost == approx(losses[removal.item])
        removed.add(removal.item)
    assert removed == set(range(10)) - {2}
