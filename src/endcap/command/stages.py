"""What to build once the inputs are known. A method that lacks its inputs needs only its empty marts."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

import duckdb
from dbt.contracts.graph.manifest import Manifest

from endcap.command.project import marts
from endcap.sql import identifier

MODEL = "model.endcap."
SLOWEST_FIRST = ("next_purchase", "decision_tree", "propensity", "upsell", "browse_effect")
MARTS_OF_METHODS = {
    "browse_effect": r"browse_\w+",
    "propensity": r"propensity_(?!windows)\w+",
    "outlook": r"customer_outlook|outlook_evaluation|propensity_windows",
    "next_purchase": r"next_(purchases|categories|evaluation)|repurchase|(need|repurchase)_due",
    "decision_tree": r"trees?(_\w+)?|delist_\w+|demand_transfer|range_\w+|customer_segments",
    "campaigns": "contacts",
    "read_out": "campaign_results",
}


def with_parents(manifest: Manifest, names: Iterable[str], built: Collection[str] = ()) -> set[str]:
    """The models, and all that they need beyond those that are `built`."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found and name not in built:
            found.add(name)
            waiting += [key.removeprefix(MODEL) for key in manifest.nodes[MODEL + name].depends_on_nodes]
    return found


def tagged(manifest: Manifest, tags: Collection[str]) -> set[str]:
    """With no tags, every model."""
    models = (node for key, node in manifest.nodes.items() if key.startswith(MODEL))
    return {model.name for model in models if not tags or set(tags) & set(model.tags)}


def shared(manifest: Manifest) -> set[str]:
    """The marts that are built with any method."""
    return {name for name in marts() if "core" in manifest.nodes[MODEL + name].fqn}


def by_method(manifest: Manifest, wanted: Collection[str], built: Collection[str]) -> dict[str, set[str]]:
    """What each method still needs for its wanted marts. None needs another's."""
    ends = {method: tagged(manifest, [method]) & marts().keys() & set(wanted) for method in SLOWEST_FIRST}
    return {method: models for method in ends if (models := with_parents(manifest, ends[method], built))}


def idle_marts(connection: duckdb.DuckDBPyConnection) -> set[str]:
    idle = {name for (name,) in connection.sql("select method from endcap__methods where not has_inputs").fetchall()}
    if "propensity" not in idle:
        idle.discard("outlook")  # they share their windows
    if "campaigns" in idle and not connection.sql("from stg_endcap__campaigns limit 1").fetchall():
        idle.add("read_out")
    patterns = [pattern for method, pattern in MARTS_OF_METHODS.items() if method in idle]
    return {name for name in marts() if any(re.fullmatch(f"endcap__({each})", name) for each in patterns)}


def create_idle_marts(database: Path, wanted: Collection[str]) -> set[str]:
    with duckdb.connect(database) as connection:
        names = idle_marts(connection).intersection(wanted)
        for name in sorted(names):
            columns = ", ".join(f"{identifier(column)} {kind}" for column, kind in marts()[name].types.items())
            connection.execute(f"create table {name} ({columns})")
    return names
