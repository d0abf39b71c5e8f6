from typing import Any

from endcap.decision_tree.tables.delisting import review_table
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    shelves = dbt.ref("int_endcap__tree_shelves")
    transfers = dbt.ref("int_endcap__tree_transfers")
    walk_away = dbt.ref("int_endcap__tree_walk_away")
    settings = dbt.ref("stg_endcap__settings")
    return review_table(shelves, transfers, walk_away, read_settings(settings))
