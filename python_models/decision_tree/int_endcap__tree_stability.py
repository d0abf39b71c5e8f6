from typing import Any

from endcap.decision_tree.tables.growing import stability_table
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    candidates = dbt.ref("int_endcap__tree_candidates")
    trips = dbt.ref("int_endcap__tree_trips")
    nodes = dbt.ref("int_endcap__tree_nodes")
    settings = dbt.ref("stg_endcap__settings")
    return stability_table(candidates, trips, nodes, read_settings(settings))
