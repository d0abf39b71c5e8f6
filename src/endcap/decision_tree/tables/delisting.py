"""The walk-away level, demand transfer, and the range review that rests on them."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.matrices import ratio
from endcap.decision_tree.range_review import Shelf, delist_order
from endcap.decision_tree.tables.reading import Columns, Settings, by_tree, of_trees, stack, trips_by_tree
from endcap.decision_tree.transfer import transfer_shares
from endcap.decision_tree.trips import Trips
from endcap.decision_tree.walk_away import Exits, measure_exits, pooled
from endcap.parallel import in_parallel


def walk_away_table(leaves: Relation, trips: Relation, settings: Settings) -> pa.RecordBatchReader:
    """Each tree takes its category's fit, else the fit of all categories at its level, else the setting."""
    trees = leaves.select("tree_key, level, category, segment").distinct().order("tree_key").fetchall()
    exits: dict[str, dict[str, Exits]] = {level: {} for _, level, _, _ in trees}
    for level in exits if settings["tree_fit_walk_away"] else ():
        categories = {key: category for key, at, category, segment in trees if (at, segment) == (level, "all")}
        days, lines = of_trees(trips, categories).aggregate("day_number, count(*)").fetchnumpy().values()
        for key, tree_trips in trips_by_tree(of_trees(leaves, categories), of_trees(trips, categories)):
            exits[level][categories[key]] = measure_exits(tree_trips, days, lines)
    shop = {level: pooled(found.values()) for level, found in exits.items()}

    def row(key: int, level: str, category: str) -> dict[str, Any]:
        for source, fit in (("fitted_category", exits[level].get(category, Exits())), ("fitted_shop", shop[level])):
            if fit.is_enough:
                return dict(zip(types, (key, fit.share, source, fit.standard_error, fit.item_count), strict=True))
        return dict(zip(types, (key, settings["tree_walk_away"], "setting", np.nan, np.nan), strict=True))

    types = {
        "tree_key": "int32",
        "walk_away_share": "double",
        "walk_away_source": "string",
        "standard_error": "double",
        "exit_count": "int32",
    }
    return stack((row(key, level, category) for key, level, category, _ in trees), **types)


def transfers_table(leaves: Relation, trips: Relation, walk_away: Relation) -> pa.RecordBatchReader:
    levels = _levels(walk_away)
    states = dict(by_tree(leaves.select("tree_key, leaf_index, is_on_sale"), "leaf_index"))

    def moving_and_walking(key: int, trips: Trips) -> list[dict[str, Any]]:
        moves, walks = transfer_shares(trips, states[key]["is_on_sale"], levels[key])
        ranks = 1 + np.argsort(np.argsort(-moves, axis=1, kind="stable"), axis=1)
        origin, to = np.nonzero(moves)
        return [
            dict(zip(types, (key, origin, to, moves[origin, to], ranks[origin, to]), strict=True)),
            dict(zip(types, (key, np.arange(len(walks)), np.nan, walks, np.nan), strict=True)),
        ]

    types = {
        "tree_key": "int32",
        "from_index": "int32",
        "to_index": "int32",
        "share": "double",
        "destination_rank": "int32",
    }
    return stack(chain.from_iterable(in_parallel(moving_and_walking, trips_by_tree(leaves, trips))), **types)


def review_table(
    shelves: Relation, transfers: Relation, walk_away: Relation, settings: Settings
) -> pa.RecordBatchReader:
    """For each product: its turn in the ranking, and what is kept of its demand when the user's whole list goes."""
    listed = {str(product_id) for product_id in settings["tree_delist"]}

    def columns(products: Columns, shelf: Shelf) -> dict[str, Any]:
        ids = products["product_id"]
        steps = np.full((len(ids), 3), np.nan)
        for rank, removal in enumerate(delist_order(shelf, products["is_protected"]), start=1):
            steps[removal.item] = rank, removal.worth_lost, removal.demand_lost
        outcomes = shelf.outcomes(np.array([product_id in listed for product_id in ids]))
        return dict(zip(types, (ids, *steps.T, *outcomes), strict=True))

    types = {"product_id": "string", "delist_rank": "int32"}
    types |= dict.fromkeys(("worth_lost", "demand_lost", "share_kept", "worth_kept"), "double")
    return stack(in_parallel(columns, _shelves(shelves, transfers, walk_away)), **types)


def _levels(walk_away: Relation) -> dict[int, float]:
    return dict(walk_away.select("tree_key, walk_away_share").fetchall())


def _shelves(shelves: Relation, transfers: Relation, walk_away: Relation) -> Iterator[tuple[Columns, Shelf]]:
    levels = _levels(walk_away)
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
