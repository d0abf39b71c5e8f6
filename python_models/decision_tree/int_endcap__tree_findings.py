from typing import Any

from endcap.decision_tree.tables.findings import findings_table
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    shelves = dbt.ref("int_endcap__tree_shelves")
    trips = dbt.ref("int_endcap__tree_trips")
    nodes = dbt.ref("int_endcap__tree_nodes")
    attributes = dbt.ref("int_endcap__tree_attributes")
    settings = dbt.ref("stg_endcap__settings")
    return findings_table(shelves, trips, nodes, attributes, read_settings(settings))
