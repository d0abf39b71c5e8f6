from typing import Any

from endcap.decision_tree.tables.describing import branches_table


def model(dbt: Any, session: Any) -> Any:
    nodes = dbt.ref("int_endcap__tree_nodes")
    attributes = dbt.ref("int_endcap__tree_attributes")
    return branches_table(nodes, attributes)
