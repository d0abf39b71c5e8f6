"""How much of a delisted item's demand walks away from each tree, and where the rest goes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.tables.reading import batch
from endcap.decision_tree.transfer import Transfer
from endcap.decision_tree.walk_away import Exits, ShopTraffic, pooled

WALK_AWAY = pa.schema(
    {
        "tree_key": "int32",
        "walk_away_share": "double",
        "walk_away_source": "string",
        "standard_error": "double",
        "exit_count": "int32",
    }
)
TRANSFERS = pa.schema(
    {"tree_key": "int32", "from_index": "int32", "to_index": "int32", "share": "double", "destination_rank": "int32"}
)


class Label(NamedTuple):
    level: str
    category: str
    segment: str


class WalkAway(NamedTuple):
    tree_key: int
    walk_away_share: float
    walk_away_source: str
    standard_error: float | None = None
    exit_count: int | None = None


def tree_labels(leaves: Relation) -> dict[int, Label]:
    trees = leaves.select("tree_key, level, category, segment").distinct().order("tree_key")
    return {key: Label(*label) for key, *label in trees.fetchall()}


def traffic_by_level(labels: Mapping[int, Label], trips: Relation) -> dict[str, ShopTraffic]:
    traffic = {}
    for level in {label.level for label in labels.values()}:
        keys = [key for key, label in labels.items() if (label.level, label.segment) == (level, "all")]
        daily = trips.filter(f"tree_key in {keys}").aggregate("day_number, count(*)")
        traffic[level] = ShopTraffic(*daily.fetchnumpy().values())
    return traffic


def walk_away_by_tree(labels: Mapping[int, Label], exits: Mapping[int, Exits], assumed: float) -> Iterator[WalkAway]:
    """Each tree takes its category's fit, else the fit of all categories at its level, else the setting."""
    of_category = {label[:2]: exits[key] for key, label in labels.items() if label.segment == "all"}
    levels = {label.level for label in labels.values()}
    of_shop = {level: pooled(found for (at, _), found in of_category.items() if at == level) for level in levels}
    for key, label in labels.items():
        fits = {"fitted_category": of_category.get(label[:2], Exits()), "fitted_shop": of_shop[label.level]}
        fitted = (
            WalkAway(key, fit.share, source, fit.standard_error, fit.item_count)
            for source, fit in fits.items()
            if fit.is_enough
        )
        yield next(fitted, WalkAway(key, assumed, "setting"))


def transfer_rows(walk_away: WalkAway, transfer: Transfer) -> Iterator[pa.RecordBatch]:
    """A row for each destination of each item, and one with no destination for what walks away."""
    key, (moves, walks) = walk_away.tree_key, transfer.shares(walk_away.walk_away_share)
    ranks = 1 + np.argsort(np.argsort(-moves, axis=1, kind="stable"), axis=1)
    origin, to = np.nonzero(moves)
    yield batch(
        TRANSFERS,
        tree_key=key,
        from_index=origin,
        to_index=to,
        share=moves[origin, to],
        destination_rank=ranks[origin, to],
    )
    yield batch(
        TRANSFERS, tree_key=key, from_index=np.arange(len(walks)), to_index=np.nan, share=walks, destination_rank=np.nan
    )
