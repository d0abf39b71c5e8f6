from dataclasses import replace

import numpy as np
import pytest
from decision_tree.shoppers import nested_shop, trips_of
from pytest import approx
from scipy.cluster.hierarchy import fcluster, leaves_list
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score

from endcap.decision_tree.evaluation import cohesion, hit_rate, later_switches
from endcap.decision_tree.explanation import explain, typical_values
from endcap.decision_tree.similarity import adjusted_distances
from endcap.decision_tree.stability import adjusted_rand_index, stability
from endcap.decision_tree.tree import MOST_CLUSTERS, Tree

NESTS = np.repeat(np.arange(4), 10)


def grow(trips):
    return Tree.grow(adjusted_distances(trips, 0))


@pytest.mark.parametrize("seed", range(8))
def test_order_and_cuts_match_scipy_and_scikit_learn(seed):
    distances = squareform(pdist(np.random.default_rng(seed).normal(size=(25, 2))))
    tree = Tree.grow(distances)
    cuts = {count: fcluster(tree.merges, count, "maxclust") for count in range(2, MOST_CLUSTERS + 1)}

    assert np.argsort(tree.starts[:25]).tolist() == leaves_list(tree.merges).tolist()
    assert all(adjusted_rand_score(tree.clusters(count), cut) == 1 for count, cut in cuts.items())
    assert tree.natural_cluster_count() == fcluster(tree.merges, 0.7 * tree.merges[-1, 2], "distance").max()
    assert adjusted_rand_index(cuts[3], cuts[7]) == approx(adjusted_rand_score(cuts[3], cuts[7]))


@pytest.mark.parametrize("size", [1, 2, 6])
def test_equally_distant_items_are_one_cluster(size):
    assert Tree.grow(1 - np.eye(size)).natural_cluster_count() == 1


def test_real_nests_are_stable_and_noise_is_not(seed):
    real, noise = (nested_shop(NESTS, loyalty=loyalty, seed=seed) for loyalty in (0.85, 0))
    real, noise = (stability(trips, grow(trips).clusters(4), grow, 4) for trips in (real, noise))
    assert real.tree > 0.95 and real.clusters.min() > 0.95
    assert abs(noise.tree) < 0.1 and noise.clusters.max() < 0.4


def test_best_sellers_alone_seldom_make_clusters():
    shops = (nested_shop(np.zeros(40), customers=2000, seed=seed) for seed in range(6))
    shops = (replace(shop, item=np.digitize(shop.item, [16, 28, 34, 37, 39]), item_count=6) for shop in shops)
    assert sum(grow(shop).natural_cluster_count() > 1 for shop in shops) <= 1


def test_a_branch_is_explained_by_the_true_attribute_and_not_by_one_with_many_values(seed):
    attributes = {"brand": np.array(list("wxyz"))[NESTS], "barcode": np.minimum(np.arange(40), 38).astype(str)}
    branches = explain(grow(nested_shop(NESTS, seed=seed)), 4, attributes)
    assert [(branch.is_explained, branch.fits[0].attribute) for branch in branches[:3]] == [(True, "brand")] * 3
    assert not any(branch.is_explained for branch in branches[3:])


def test_the_true_attribute_is_found_in_a_wide_catalogue(seed):
    rng = np.random.default_rng(0)
    attributes = {f"noise {n}": rng.integers(2, size=len(NESTS)) for n in range(80)} | {"brand": NESTS}
    root = explain(grow(nested_shop(NESTS, seed=seed)), 4, attributes)[0]
    assert root.is_explained and root.fits[0].attribute == "brand"


def test_random_attributes_seldom_explain_a_branch(seed):
    tree, rng = grow(nested_shop(NESTS, seed=seed)), np.random.default_rng(0)
    draws = ({str(values): rng.integers(values, size=40) for values in (2, 5, 20)} for _ in range(20))
    branches = [branch for attributes in draws for branch in explain(tree, 4, attributes)]
    assert np.mean([branch.is_explained for branch in branches]) < 0.05
    assert np.mean([fit.score for branch in branches for fit in branch.fits]) == approx(0, abs=0.05)


def test_sides_are_named_by_what_sets_them_apart():
    brands = np.array(list("aabbbc"), dtype=object)
    assert typical_values(brands, np.arange(3), np.arange(3, 6)) == "a"
    assert typical_values(brands, np.arange(3, 6), np.arange(3), shown=1) == "b and 1 more"


def test_only_the_switch_across_the_cut_off_is_held_out():
    moved = later_switches(trips_of(["A", "B", "C", "D"], ["A", "B"]), cutoff=2)
    assert np.argwhere(moved).tolist() == [[1, 2]]


def test_cohesion_is_cohens_kappa():
    origin, to = np.random.default_rng(0).integers(40, size=(2, 300))
    moved = np.histogram2d(origin, to, np.arange(41))[0]
    assert cohesion(NESTS, moved) == approx(cohen_kappa_score(NESTS[origin], NESTS[to]))


def test_an_item_is_not_among_its_own_five_destinations():
    moved = np.zeros((8, 8))
    moved[0, [5, 6]] = 3, 1
    assert hit_rate(np.tile(np.arange(8, 0, -1), (8, 1)), moved) == 0.75
