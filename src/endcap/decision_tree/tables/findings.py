"""All that is read from a grown tree and its trips, in one pass: pairs, stability, accuracy, branches and transfers."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.adjusted import Likeness
from endcap.decision_tree.evaluation import Score, evaluate
from endcap.decision_tree.tables import describing, evidence, moving
from endcap.decision_tree.tables.reading import Settings, by_tree, grown_trees, trips_by_tree
from endcap.decision_tree.transfer import Transfer
from endcap.decision_tree.trips import Trips
from endcap.decision_tree.walk_away import Exits, ShopTraffic, measure_exits, walk_away_by_category
from endcap.parallel import in_parallel
from endcap.warehouse import Block, bundle

WALK_AWAY = pa.schema(
    {"tree_key": "int32", "share": "double", "source": "string", "standard_error": "double", "exit_count": "int32"}
)
PARTS = {
    "pairs": evidence.PAIRS,
    "stability": evidence.STABILITY,
    "evaluation": evidence.EVALUATION,
    "branches": describing.BRANCHES,
    "walk_away": WALK_AWAY,
    "kinds": moving.KINDS,
    "transfers": moving.TRANSFERS,
}


@dataclass(frozen=True)
class Findings:
    """Of one tree. The rest waits for the other trees, as scores and exits are pooled over them."""

    tree_key: int
    finished: list[tuple[str, Block]]
    scores: list[Score]
    exits: Exits
    behaviour: moving.Behaviour


def findings_table(
    shelves: Relation, trips: Relation, nodes: Relation, attributes: Relation, settings: Settings
) -> pa.RecordBatchReader:
    return bundle(_parts(shelves, trips, nodes, attributes, settings), PARTS)


def _parts(
    shelves: Relation, trips: Relation, nodes: Relation, attributes: Relation, settings: Settings
) -> Iterator[tuple[str, Block]]:
    trees, described = grown_trees(nodes), dict(by_tree(attributes, "attribute"))
    items = dict(by_tree(shelves, "leaf_index nulls last, item_key"))
    reviewed = [key for key, rows in items.items() if rows["is_reviewed"][0]]
    evaluated = evidence.evaluated_trees(shelves)
    daily = trips.filter(f"list_contains({reviewed}, tree_key)").aggregate("day_number, count(*)").order("day_number")
    traffic = ShopTraffic(*daily.fetchnumpy().values())

    def find(key: int, trips: Trips) -> Findings:
        (tree, clusters), likeness, count = trees[key], Likeness.of(trips), trips.item_count
        stability = evidence.stability_scores(key, trips, clusters, settings)
        is_stable = len(stability) > 0 and stability["stability"][0].as_py() >= moving.STABLE
        is_delisted = items[key]["is_delisted"][:count] & (key in reviewed) & settings["tree_fit_walk_away"]
        subcategory = pd.factorize(items[key]["subcategory"][:count])[0]
        return Findings(
            key,
            finished=[
                ("pairs", evidence.pair_scores(key, trips, likeness)),
                ("stability", stability),
                ("branches", describing.branches(key, tree, clusters, described.get(key))),
            ],
            scores=list(evaluate(trips, subcategory, traffic.days.max(initial=0), settings["tree_min_pair_baskets"]))
            if key in evaluated
            else [],
            exits=measure_exits(trips, is_delisted, traffic),
            behaviour=moving.Behaviour(Transfer.of(trips, likeness), clusters if is_stable else None),
        )

    categories = {key: rows["category"][0] for key, rows in items.items()}
    scores, exits, behaviours = [], dict.fromkeys(categories.values(), Exits()), {}
    for found in in_parallel(find, trips_by_tree(shelves, trips)):
        yield from found.finished
        scores += found.scores
        behaviours[found.tree_key] = found.behaviour
        if found.tree_key in reviewed:
            exits[categories[found.tree_key]] = found.exits
    yield "evaluation", evidence.mean_scores(scores)

    fits = walk_away_by_category(exits, settings["tree_walk_away"])
    rows = [{"tree_key": key, **fits[category]._asdict()} for key, category in categories.items()]
    yield "walk_away", pa.Table.from_pylist(rows, WALK_AWAY)
    for key, category in categories.items():
        yield from moving.movements(key, items[key], behaviours.pop(key, moving.Behaviour()), fits[category].share)
