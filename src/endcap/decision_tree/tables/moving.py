"""Each item's kind, how much of its demand walks away if it goes, and where the rest goes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

from endcap.decision_tree.review.choice import Shelf
from endcap.decision_tree.review.substitutes import Items
from endcap.decision_tree.tables.reading import Columns, batch
from endcap.decision_tree.transfer import Transfer
from endcap.warehouse import Block

STABLE = 0.5  # the stability from which a tree's clusters can stand for kinds
NO_SUBSTITUTE = 0.25  # its buyers drop it less often than this, against the category's average

KINDS = pa.schema(
    {"tree_key": "int32", "tree_id": "string", "product_id": "string", "kind_key": "int32", "kind": "string"}
    | {"walk_away": "double", "has_no_substitute": "bool"}
)
TRANSFERS = pa.schema(
    {"tree_key": "int32", "from_key": "int32", "to_key": "int32", "share": "double", "destination_rank": "int32"}
)


class Behaviour(NamedTuple):
    """What a tree adds to its category's sales."""

    transfer: Transfer = Transfer(np.empty((0, 0)), np.empty(0))
    stable_clusters: np.ndarray | None = None


def described(descriptions: np.ndarray) -> sparse.csr_array:
    """Each description's words, weighted by their rarity."""
    counts = HashingVectorizer(n_features=2**16, alternate_sign=False, norm=None, binary=True).transform(descriptions)
    return sparse.csr_array(TfidfTransformer().fit_transform(counts))


def movements(key: int, rows: Columns, behaviour: Behaviour, level: float) -> Iterator[tuple[str, Block]]:
    """`level` walks away from most items. The odds rise for one that its buyers seldom drop.

    They never fall, as an item may be dropped for the next trip only because it lasts longer than the others.
    """
    (between_leaves, readiness), count = behaviour.transfer, len(rows["item_key"])
    kind, names = pd.factorize(rows["subcategory"], use_na_sentinel=False)
    items = Items(len(readiness), kind, described(rows["description"]), rows["demand"], rows["is_on_sale"])
    kind_names = rows["subcategory"]
    if len(names) == 1 and behaviour.stable_clusters is not None:
        kind = items.clusters_of_all(behaviour.stable_clusters)
        kind_names = np.char.add("Group ", kind.astype(str))

    readiness = np.r_[np.minimum(readiness, 1), np.ones(count - len(readiness))]
    walk_away = level / (level + (1 - level) * readiness)
    if rows["is_reviewed"][0]:
        columns = {"tree_id": rows["tree_id"], "product_id": rows["item_id"], "kind_key": kind, "kind": kind_names}
        yield (
            "kinds",
            batch(KINDS, tree_key=key, walk_away=walk_away, has_no_substitute=readiness < NO_SUBSTITUTE, **columns),
        )

    outcome = Shelf(np.zeros(count, dtype=int), kind, items.demand, np.ones(count), walk_away).alone()
    for origins, shares in items.moves(between_leaves, outcome):
        keys, takers = rows["item_key"][origins], rows["item_key"][items.takers]
        ranks = 1 + np.argsort(np.argsort(-shares, axis=1, kind="stable"), axis=1)
        origin, to = np.nonzero(shares)
        moved = {"share": shares[origin, to], "destination_rank": ranks[origin, to]}
        yield "transfers", batch(TRANSFERS, tree_key=key, from_key=keys[origin], to_key=takers[to], **moved)
        lost = {"share": np.maximum(1 - shares.sum(axis=1), 0), "destination_rank": np.nan}
        yield "transfers", batch(TRANSFERS, tree_key=key, from_key=keys, to_key=np.nan, **lost)
