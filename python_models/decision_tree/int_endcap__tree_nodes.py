from typing import Any

from endcap.decision_tree.tables.growing import nodes_table
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    candidates = dbt.ref("int_endcap__tree_candidates")
    trips = dbt.ref("int_endcap__tree_trips")
    settings = dbt.ref("stg_endcap__settings")
    return nodes_table(candidates, trips, read_settings(settings))
