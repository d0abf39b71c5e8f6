"""Each tree's merges and clusters."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree import similarity
from endcap.decision_tree.tables.reading import Settings, batch, trips_by_tree
from endcap.decision_tree.tree import Tree
from endcap.decision_tree.trips import Trips
from endcap.parallel import in_parallel
from endcap.warehouse import spool

NODES = pa.schema(
    dict.fromkeys(
        ("tree_key", "node_index", "left_index", "right_index", "item_count", "leaf_position", "cluster_id"), "int32"
    )
    | {"distance": "double"}
)


def nodes_table(candidates: Relation, trips: Relation, settings: Settings) -> pa.RecordBatchReader:
    def nodes(key: int, trips: Trips) -> pa.RecordBatch:
        tree = grow(trips, settings)
        clusters = tree.clusters(settings["tree_clusters"] or tree.natural_cluster_count())
        in_order = np.sort(clusters)
        first, last = in_order[tree.starts], in_order[tree.starts + tree.sizes - 1]
        merges = np.vstack([np.full((tree.item_count, 4), np.nan), tree.merges])
        return batch(
            NODES,
            tree_key=key,
            node_index=np.arange(len(merges)),
            left_index=merges[:, 0],
            right_index=merges[:, 1],
            distance=merges[:, 2],
            item_count=tree.sizes,
            leaf_position=tree.starts,
            cluster_id=np.where(first == last, first, np.nan),
        )

    return spool(in_parallel(nodes, trips_by_tree(candidates, trips)), NODES)


def grow(trips: Trips, settings: Settings) -> Tree:
    return Tree.grow(similarity.METHODS[settings["tree_method"]](trips, settings["tree_min_pair_baskets"]))
