from itertools import pairwise, permutations

import numpy as np
import pytest
from decision_tree.shoppers import nested_shop, random_customers, trips_of
from pytest import approx
from scipy.spatial.distance import yule

from endcap.decision_tree import similarity
from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.tree import Tree


def test_the_four_counts_cover_the_baskets_of_either_items_buyers():
    cells = np.stack(similarity.basket_cells(trips_of(["AB", "A", "C"], ["B"], ["C", "C"])), axis=-1)
    assert cells[np.triu_indices(3, 1)].tolist() == [[1, 1, 1, 1], [0, 3, 2, 0], [1, 3, 2, 0]]


def test_an_item_kept_in_both_trips_is_no_part_of_a_switch():
    assert trips_of(["AC", "BC"]).switches.counts.tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 0]]


def test_one_customers_last_trip_does_not_switch_to_the_nexts_first():
    assert not trips_of(["A"], ["B"]).switches.counts.any()


@pytest.mark.parametrize("seed", range(5))
def test_switches_match_brute_force(seed):
    customers, expected = random_customers(seed), np.zeros((6, 6))
    for earlier, later in (pair for visits in customers for pair in pairwise(map(set, visits))):
        dropped, taken = earlier - later, later - earlier
        for a in dropped:
            for b in taken:
                expected[ord(a) - 65, ord(b) - 65] += (len(dropped) * len(taken)) ** -0.5
    assert trips_of(*customers).switches.counts == approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_both_plain_distances_match_scipys_yule(seed):
    customers = random_customers(seed)
    over_customers = similarity.customer_distances(trips_of(*customers), 0)
    over_baskets = similarity.basket_distances(trips_of(*customers), 0)
    for (i, a), (j, b) in permutations(enumerate("ABCDEF"), 2):
        bought = ["".join(visits) for visits in customers]
        baskets = [basket for visits in customers if {a, b} & set("".join(visits)) for basket in visits]
        assert over_customers[i, j] == approx(yule([a in x for x in bought], [b in x for x in bought]))
        assert over_baskets[i, j] == approx(2 - yule([a in x for x in baskets], [b in x for x in baskets]))


def test_a_thin_pair_is_neutral_and_not_a_perfect_substitute():
    trips = trips_of(["A", "B", "C"])
    assert similarity.basket_distances(trips, min_pair_baskets=3)[0, 1] == 0
    assert similarity.basket_distances(trips, min_pair_baskets=4)[0, 1] == 1


def test_everyone_buying_both_is_finite_and_flagged():
    cells = similarity.customer_cells(trips_of(["A", "B"], ["AB"]))
    assert cells.is_undefined[0, 1]
    assert similarity.yules_q(cells)[0, 1] == 0


@pytest.mark.parametrize("method", similarity.METHODS)
@pytest.mark.parametrize("customers", [[], [["A"]], [["A"], ["B"]], [["ABC"]], [["AB"], ["AB"]]])
def test_any_scrap_of_data_gives_finite_distances(method, customers):
    distances = similarity.METHODS[method](trips_of(*customers, item_count=4), 0)
    assert ((distances >= 0) & (distances <= 2)).all()


def test_little_evidence_is_shrunk():
    customers = [["A", "B"], ["C", "D"]]
    few, many = (Likeness.of(trips_of(*customers * times)).q[0, 1] for times in (1, 100))
    assert 0 < few < many / 3


def test_heavy_buyers_do_not_make_unrelated_items_alike(seed):
    trips = nested_shop(range(12), customers=3000, loyalty=0, seed=seed)
    pairs = np.triu_indices(12, 1)
    assert similarity.yules_q(similarity.customer_cells(trips))[pairs].min() > 0.1
    assert np.abs(Likeness.of(trips).q[pairs]).max() < 0.05


NESTS = np.repeat([0, 1, 2], 8)
HALF_THE_RANGE = {
    "by store": lambda store, day, item: (item % 8 < 2) | (item % 2 == store),
    "by season": lambda store, day, item: (item % 8 < 2) | (item % 2 == (day > 180)),
}


@pytest.mark.parametrize("on_sale", HALF_THE_RANGE.values(), ids=HALF_THE_RANGE)
def test_substitutes_that_were_never_on_sale_together_still_share_a_cluster(on_sale, seed):
    distances = similarity.adjusted_distances(nested_shop(NESTS, 2000, loyalty=0.6, on_sale=on_sale, seed=seed), 0)
    tree = Tree.grow(distances)
    assert len(set(zip(tree.clusters(3), NESTS, strict=True))) == tree.natural_cluster_count() == 3


def test_items_of_different_stores_are_not_taken_for_opposites(seed):
    trips = nested_shop(NESTS, 2000, on_sale=HALF_THE_RANGE["by store"], seed=seed)
    assert similarity.yules_q(similarity.customer_cells(trips))[2, 3] == -1
    assert Likeness.of(trips).q[2, 3] == approx(0, abs=0.05)
