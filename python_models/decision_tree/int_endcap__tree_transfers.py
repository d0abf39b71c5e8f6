from typing import Any

from endcap.decision_tree.tables.delisting import transfers_table


def model(dbt: Any, session: Any) -> Any:
    leaves = dbt.ref("int_endcap__tree_leaves")
    trips = dbt.ref("int_endcap__tree_trips")
    walk_away = dbt.ref("int_endcap__tree_walk_away")
    return transfers_table(leaves, trips, walk_away)
