"""The evidence for a tree: the scores of its pairs, its stability, and its accuracy on later switches."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree import similarity
from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.evaluation import Score
from endcap.decision_tree.stability import stability
from endcap.decision_tree.tables.growing import grow
from endcap.decision_tree.tables.reading import Settings, batch
from endcap.decision_tree.trips import Trips
from endcap.warehouse import Block

EVALUATED_TREES = 20
EVALUATED_MIN_ITEMS = 12

PAIRS = pa.schema(
    dict.fromkeys(("tree_key", "a_index", "b_index"), "int32")
    | dict.fromkeys(
        ("baskets_neither", "baskets_b_only", "baskets_a_only", "baskets_both", "shared_customers"), "int64"
    )
    | dict.fromkeys(("switches_a_to_b", "switches_b_to_a", "basket_q", "customer_q", "adjusted_q"), "double")
    | {"is_undefined": "bool"}
)
STABILITY = pa.schema({"tree_key": "int32", "cluster_id": "int32", "stability": "double"})
EVALUATION = pa.schema(
    {"measure": "string", "model": "string", "score": "double", "tree_count": "int32", "switch_count": "int32"}
)


def pair_scores(key: int, trips: Trips, likeness: Likeness) -> Block:
    a, b = np.triu_indices(trips.item_count, 1)
    baskets, customers = similarity.basket_cells(trips), similarity.customer_cells(trips)
    return batch(
        PAIRS,
        tree_key=key,
        a_index=a,
        b_index=b,
        baskets_neither=baskets.neither[a, b],
        baskets_b_only=baskets.second_only[a, b],
        baskets_a_only=baskets.first_only[a, b],
        baskets_both=baskets.both[a, b],
        shared_customers=customers.both[a, b],
        switches_a_to_b=trips.switches.counts[a, b],
        switches_b_to_a=trips.switches.counts[b, a],
        basket_q=similarity.yules_q(baskets)[a, b],
        customer_q=similarity.yules_q(customers)[a, b],
        adjusted_q=likeness.q[a, b],
        is_undefined=(baskets.is_undefined | customers.is_undefined)[a, b],
    )


def stability_scores(key: int, trips: Trips, clusters: np.ndarray, settings: Settings) -> Block:
    """A row with a null cluster for the whole tree, then one for each cluster. A single cluster has no score."""
    splits = settings["tree_stability_splits"]
    if not (splits and 1 < clusters.max() < len(clusters) and trips.customer_count > 1):
        return STABILITY.empty_table()
    found = stability(trips, clusters, lambda half: grow(half, settings), splits)
    return batch(
        STABILITY,
        tree_key=key,
        cluster_id=np.append(np.nan, np.unique(clusters)),
        stability=np.append(found.tree, found.clusters),
    )


def evaluated_trees(shelves: Relation) -> set[int]:
    """The most bought product trees of all customers."""
    largest = (
        shelves.filter("is_reviewed and leaf_index is not null")
        .aggregate("tree_key, count(*) as item_count, sum(customer_count) as buyers")
        .filter(f"item_count >= {EVALUATED_MIN_ITEMS}")
        .order("buyers desc, tree_key")
        .limit(EVALUATED_TREES)
    )
    return {key for key, _, _ in largest.fetchall()}


def mean_scores(scores: list[Score]) -> Block:
    by_model = defaultdict(list)
    for score in scores:
        by_model[score.measure, score.model].append(score)
    rows = [
        {
            "measure": measure,
            "model": model,
            "score": np.mean([each.score for each in found]),
            "tree_count": len(found),
            "switch_count": sum(each.switch_count for each in found),
        }
        for (measure, model), found in by_model.items()
    ]
    return pa.Table.from_pylist(rows, EVALUATION)
