"""The range review: the order in which products could go, and what the user's own list would cost."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.matrices import ratio
from endcap.decision_tree.range_review import Shelf, delist_order
from endcap.decision_tree.tables.reading import Columns, Settings, batch, by_tree
from endcap.parallel import in_parallel
from endcap.warehouse import spool

STEPS = pa.schema(
    {"product_id": "string", "delist_rank": "int32"}
    | dict.fromkeys(("worth_lost", "demand_lost", "share_kept", "worth_kept"), "double")
)


def review_table(
    shelves: Relation, transfers: Relation, walk_away: Relation, settings: Settings
) -> pa.RecordBatchReader:
    """For each product: its turn in the ranking, and what is kept of its demand when the user's whole list goes."""
    listed = {str(product_id) for product_id in settings["tree_delist"]}

    def columns(products: Columns, shelf: Shelf) -> pa.RecordBatch:
        ids = products["product_id"]
        steps = np.full((len(ids), 3), np.nan)
        for rank, removal in enumerate(delist_order(shelf, products["is_protected"]), start=1):
            steps[removal.item] = rank, removal.worth_lost, removal.demand_lost
        outcomes = shelf.outcomes(np.array([product_id in listed for product_id in ids]))
        return batch(STEPS, **dict(zip(STEPS.names, (ids, *steps.T, *outcomes), strict=True)))

    return spool(in_parallel(columns, _shelves(shelves, transfers, walk_away)), STEPS)


def _shelves(shelves: Relation, transfers: Relation, walk_away: Relation) -> Iterator[tuple[Columns, Shelf]]:
    levels = dict(walk_away.select("tree_key, walk_away_share").fetchall())
    columns = (
        "tree_key, product_id, leaf_index, weekly_demand, worth, store_count, protected_as is not null as is_protected"
    )
    on_sale = dict(by_tree(shelves.select(columns), "leaf_index nulls last, product_id"))
    for key, shares in by_tree(transfers.select("tree_key, from_index, to_index, share"), "from_index"):
        if products := on_sale.get(key):
            yield products, _shelf(products, shares, levels[key])


def _shelf(products: Columns, shares: Columns, level: float) -> Shelf:
    """Products with too few buyers for the tree pass their demand on by market share."""
    size = shares["from_index"].max() + 1
    matrix = np.zeros((size, size + 1))  # the last column walks away
    matrix[shares["from_index"], np.nan_to_num(shares["to_index"], nan=size).astype(int)] = shares["share"]
    leaves = products["leaf_index"][~np.isnan(products["leaf_index"])].astype(int)
    demand = products["weekly_demand"]
    by_share = (1 - level) * ratio(demand[: len(leaves)], demand[: len(leaves)].sum())
    moves = np.vstack([matrix[np.ix_(leaves, leaves)], by_share])
    return Shelf(demand, products["worth"], products["store_count"], moves, np.append(matrix[leaves, size], level))
