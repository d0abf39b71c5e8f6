"""What to build once the inputs are known. A method that lacks its inputs needs only its empty marts."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple, Self

import duckdb
from dbt.contracts.graph.manifest import Manifest

from endcap.command.project import marts
from endcap.sql import identifier

MODEL = "model.endcap."
SLOWEST_FIRST = ("next_purchase", "upsell", "decision_tree", "propensity", "browse_effect")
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


def shared(manifest: Manifest, wanted: Collection[str]) -> set[str]:
    """Staging, the core's working tables, and the mart that says which methods can run."""
    core = {name for name in wanted if {"staging", "core"} & set(manifest.nodes[MODEL + name].fqn)}
    return with_parents(manifest, core - marts().keys() | {"endcap__methods"})


def tests_of(manifest: Manifest, models: Collection[str]) -> set[str]:
    """Those that read these models alone."""
    keys = {MODEL + name for name in models}
    tests = (node for key, node in manifest.nodes.items() if key.startswith("test."))
    return {test.name for test in tests if keys.issuperset(test.depends_on_nodes)}


class Plan(NamedTuple):
    """The models that the wanted marts still need."""

    by_method: dict[str, set[str]]  # none needs another's
    meanwhile: set[str]  # those that need no method
    last: set[str]

    @classmethod
    def of(cls, manifest: Manifest, wanted: set[str], built: set[str]) -> Self:
        ends = wanted & marts().keys()
        common = set.intersection(*(tagged(manifest, [method]) for method in SLOWEST_FIRST))
        by_method = {
            method: models
            for method in SLOWEST_FIRST
            if (models := with_parents(manifest, ends & tagged(manifest, [method]) - common, built))
        }
        gathered = ends & set().union(*by_method.values())
        others = with_parents(manifest, ends, built | gathered)
        last = {name for name in others if with_parents(manifest, [name], built) & gathered}
        return cls(by_method, others - last, last)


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
