"""All that is read from a grown tree and its trips, in one pass: pairs, stability, accuracy, branches and transfers."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.evaluation import Score, evaluate
from endcap.decision_tree.tables import describing, evidence, moving
from endcap.decision_tree.tables.reading import Settings, by_tree, grown_trees, trips_by_tree
from endcap.decision_tree.transfer import Transfer
from endcap.decision_tree.trips import Trips
from endcap.decision_tree.walk_away import Exits, measure_exits
from endcap.parallel import in_parallel
from endcap.warehouse import Block, bundle

PARTS = {
    "pairs": evidence.PAIRS,
    "stability": evidence.STABILITY,
    "evaluation": evidence.EVALUATION,
    "branches": describing.BRANCHES,
    "walk_away": moving.WALK_AWAY,
    "transfers": moving.TRANSFERS,
}


@dataclass(frozen=True)
class Findings:
    """Of one tree. The rest waits for the other trees, as scores and exits are pooled over them."""

    tree_key: int
    finished: list[tuple[str, Block]]
    scores: list[Score]
    exits: Exits
    transfer: Transfer


def findings_table(
    leaves: Relation, trips: Relation, nodes: Relation, attributes: Relation, settings: Settings
) -> pa.RecordBatchReader:
    return bundle(_parts(leaves, trips, nodes, attributes, settings), PARTS)


def _parts(
    leaves: Relation, trips: Relation, nodes: Relation, attributes: Relation, settings: Settings
) -> Iterator[tuple[str, Block]]:
    labels = moving.tree_labels(leaves)
    trees, described = grown_trees(nodes), dict(by_tree(attributes, "attribute"))
    shelves = dict(by_tree(leaves.select("tree_key, leaf_index, is_on_sale"), "leaf_index"))
    evaluated = evidence.evaluated_trees(leaves)
    traffic = moving.traffic_by_level(labels, trips)
    [(last_day,)] = trips.aggregate("coalesce(max(day_number), 0)").fetchall()

    def find(key: int, trips: Trips) -> Findings:
        (tree, clusters), likeness = trees[key], Likeness.of(trips)
        fits_exits = settings["tree_fit_walk_away"] and labels[key].segment == "all"
        return Findings(
            key,
            finished=[
                ("pairs", evidence.pair_scores(key, trips, likeness)),
                ("stability", evidence.stability_scores(key, trips, clusters, settings)),
                ("branches", describing.branches(key, tree, clusters, described.get(key))),
            ],
            scores=list(evaluate(trips, last_day, settings["tree_min_pair_baskets"])) if key in evaluated else [],
            exits=measure_exits(trips, traffic[labels[key].level]) if fits_exits else Exits(),
            transfer=Transfer.of(trips, shelves[key]["is_on_sale"], likeness),
        )

    scores, exits, transfers = [], {}, {}
    for found in in_parallel(find, trips_by_tree(leaves, trips)):
        yield from found.finished
        scores += found.scores
        exits[found.tree_key], transfers[found.tree_key] = found.exits, found.transfer

    yield "evaluation", evidence.mean_scores(scores)
    for walk_away in moving.walk_away_by_tree(labels, exits, settings["tree_walk_away"]):
        yield "walk_away", pa.Table.from_pylist([walk_away._asdict()], moving.WALK_AWAY)
        for rows in moving.transfer_rows(walk_away, transfers.pop(walk_away.tree_key)):
            yield "transfers", rows
