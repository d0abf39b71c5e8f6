from typing import Any

from endcap.decision_tree.tables.delisting import walk_away_table
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    leaves = dbt.ref("int_endcap__tree_leaves")
    trips = dbt.ref("int_endcap__tree_trips")
    settings = dbt.ref("stg_endcap__settings")
    return walk_away_table(leaves, trips, read_settings(settings))
