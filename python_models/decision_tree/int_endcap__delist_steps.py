from typing import Any

from endcap.decision_tree.tables.delisting import steps_table


def model(dbt: Any, session: Any) -> Any:
    shelves = dbt.ref("int_endcap__tree_shelves")
    transfers = dbt.ref("int_endcap__tree_transfers")
    walk_away = dbt.ref("int_endcap__tree_walk_away")
    return steps_table(shelves, transfers, walk_away)
