"""Relations in and Arrow out, with one tree's rows in memory at a time."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.matrices import run_starts
from endcap.decision_tree.tree import Tree
from endcap.decision_tree.trips import Trips

Columns = dict[str, np.ndarray]
Settings = dict[str, Any]
BATCH_ROWS = 500_000


def by_tree(relation: Relation, order: str) -> Iterator[tuple[int, Columns]]:
    """Each tree's rows, sorted. This streams: run no other query until it is used up."""
    batches = relation.order(f"tree_key, {order}").to_arrow_reader(BATCH_ROWS)
    for key, group in groupby((piece for batch in batches for piece in _pieces(batch)), key=itemgetter(0)):
        pieces = [columns for _, columns in group]
        yield key, {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def trips_by_tree(candidates: Relation, trips: Relation) -> Iterator[tuple[int, Trips]]:
    """The trips of every tree that has leaves, even where sampling left it none."""
    sizes = dict(candidates.filter("leaf_index is not null").aggregate("tree_key, count(*)").fetchall())
    names = ("customer_key", "basket_key", "leaf_index", "store_key", "day_number")
    for key, rows in by_tree(trips, "customer_key, basket_key, leaf_index"):
        if key in sizes:
            customer, basket, item, store, day = (rows[name] for name in names)
            yield key, Trips(customer, basket, item, store, day, sizes.pop(key))
    none = np.empty(0, np.int32)
    for key, size in sorted(sizes.items()):
        yield key, Trips(none, none, none, none, none, size)


def grown_trees(nodes: Relation) -> dict[int, tuple[Tree, np.ndarray]]:
    """Each tree of int_endcap__tree_nodes, and the cluster of each of its leaves."""
    trees = {}
    for key, rows in by_tree(nodes, "node_index"):
        is_leaf = rows["item_count"] == 1
        merges = np.column_stack([rows[name] for name in ("left_index", "right_index", "distance", "item_count")])
        trees[key] = Tree(merges[~is_leaf]), rows["cluster_id"][is_leaf].astype(int)
    return trees


def batch(schema: pa.Schema, **columns: Any) -> pa.RecordBatch:
    """Rows from arrays, which may hold NaN for null, and scalars, which are repeated."""
    arrays = np.broadcast_arrays(*(np.atleast_1d(columns[name]) for name in schema.names))
    return pa.record_batch(
        [pa.array(array, field.type, from_pandas=True) for array, field in zip(arrays, schema, strict=True)],
        schema=schema,
    )


def _pieces(batch: pa.RecordBatch) -> Iterator[tuple[int, Columns]]:
    columns = {name: batch[name].to_numpy(zero_copy_only=False) for name in batch.schema.names}
    keys = columns.pop("tree_key")
    for start, stop in pairwise(run_starts(keys)):
        yield int(keys[start]), {name: values[start:stop] for name, values in columns.items()}
