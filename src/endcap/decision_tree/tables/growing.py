"""Trees, the scores of their pairs, their stability and their accuracy."""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree import similarity
from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.evaluation import Score, evaluate
from endcap.decision_tree.stability import stability
from endcap.decision_tree.tables.reading import Settings, grown_trees, of_trees, stack, trips_by_tree
from endcap.decision_tree.tree import Tree
from endcap.decision_tree.trips import Trips
from endcap.parallel import in_parallel

EVALUATED_TREES = 20
EVALUATED_MIN_ITEMS = 12


def nodes_table(candidates: Relation, trips: Relation, settings: Settings) -> pa.RecordBatchReader:
    def nodes(key: int, trips: Trips) -> dict[str, Any]:
        tree = _grow(trips, settings)
        clusters = tree.clusters(settings["tree_clusters"] or tree.natural_cluster_count())
        in_order = np.sort(clusters)
        first, last = in_order[tree.starts], in_order[tree.starts + tree.sizes - 1]
        merges = np.vstack([np.full((tree.item_count, 4), np.nan), tree.merges])
        return {
            "tree_key": key,
            "node_index": np.arange(len(merges)),
            "left_index": merges[:, 0],
            "right_index": merges[:, 1],
            "distance": merges[:, 2],
            "item_count": tree.sizes,
            "leaf_position": tree.starts,
            "cluster_id": np.where(first == last, first, np.nan),
        }

    integers = ("tree_key", "node_index", "left_index", "right_index", "item_count", "leaf_position", "cluster_id")
    parts = in_parallel(nodes, trips_by_tree(candidates, trips))
    return stack(parts, **dict.fromkeys(integers, "int32"), distance="double")


def pair_scores_table(candidates: Relation, trips: Relation) -> pa.RecordBatchReader:
    def scores(key: int, trips: Trips) -> dict[str, Any]:
        a, b = np.triu_indices(trips.item_count, 1)
        baskets, customers = similarity.basket_cells(trips), similarity.customer_cells(trips)
        return {
            "tree_key": key,
            "a_index": a,
            "b_index": b,
            "baskets_neither": baskets.neither[a, b],
            "baskets_b_only": baskets.second_only[a, b],
            "baskets_a_only": baskets.first_only[a, b],
            "baskets_both": baskets.both[a, b],
            "shared_customers": customers.both[a, b],
            "switches_a_to_b": trips.switches.counts[a, b],
            "switches_b_to_a": trips.switches.counts[b, a],
            "basket_q": similarity.yules_q(baskets)[a, b],
            "customer_q": similarity.yules_q(customers)[a, b],
            "adjusted_q": Likeness.of(trips).q[a, b],
            "is_undefined": (baskets.is_undefined | customers.is_undefined)[a, b],
        }

    numbers = dict.fromkeys(("switches_a_to_b", "switches_b_to_a", "basket_q", "customer_q", "adjusted_q"), "double")
    counts = dict.fromkeys(
        ("baskets_neither", "baskets_b_only", "baskets_a_only", "baskets_both", "shared_customers"), "int64"
    )
    parts = in_parallel(scores, trips_by_tree(candidates, trips))
    return stack(parts, tree_key="int32", a_index="int32", b_index="int32", is_undefined="bool", **counts, **numbers)


def stability_table(candidates: Relation, trips: Relation, nodes: Relation, settings: Settings) -> pa.RecordBatchReader:
    """A row for each cluster, and one with a null cluster for the whole tree. A single cluster has no score."""
    trees, splits = grown_trees(nodes), settings["tree_stability_splits"]

    def scores(key: int, trips: Trips) -> dict[str, Any] | None:
        clusters = trees[key][1]
        if not (splits and 1 < clusters.max() < len(clusters) and trips.customer_count > 1):
            return None
        found = stability(trips, clusters, lambda half: _grow(half, settings), splits)
        return {
            "tree_key": key,
            "cluster_id": np.append(np.nan, np.unique(clusters)),
            "stability": np.append(found.tree, found.clusters),
        }

    parts = filter(None, in_parallel(scores, trips_by_tree(candidates, trips)))
    return stack(parts, tree_key="int32", cluster_id="int32", stability="double")


def evaluation_table(candidates: Relation, trips: Relation, settings: Settings) -> pa.RecordBatchReader:
    """Mean scores over the most bought all-customer product trees."""
    largest = (
        candidates.filter("level = 'product' and segment = 'all' and leaf_index is not null")
        .aggregate("tree_key, count(*) as item_count, sum(customer_count) as buyers")
        .filter(f"item_count >= {EVALUATED_MIN_ITEMS}")
        .order("buyers desc, tree_key")
        .limit(EVALUATED_TREES)
        .fetchall()
    )
    [(last_day,)] = trips.aggregate("max(day_number)").fetchall()
    keys = [key for key, _, _ in largest]
    scores: dict[tuple[str, str], list[Score]] = defaultdict(list)
    trees = trips_by_tree(of_trees(candidates, keys), of_trees(trips, keys))
    for found in in_parallel(
        lambda _, tree: list(evaluate(tree, last_day or 0, settings["tree_min_pair_baskets"])), trees
    ):
        for score in found:
            scores[score.measure, score.model].append(score)
    parts = (
        {
            "measure": measure,
            "model": model,
            "score": np.mean([score.score for score in found]),
            "tree_count": len(found),
            "switch_count": sum(score.switch_count for score in found),
        }
        for (measure, model), found in scores.items()
    )
    return stack(parts, measure="string", model="string", score="double", tree_count="int32", switch_count="int32")


def _grow(trips: Trips, settings: Settings) -> Tree:
    return Tree.grow(similarity.METHODS[settings["tree_method"]](trips, settings["tree_min_pair_baskets"]))
