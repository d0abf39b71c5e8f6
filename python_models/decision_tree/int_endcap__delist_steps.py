from typing import Any

from endcap.decision_tree.tables.delisting import review_table
from endcap.warehouse import part_of, read_settings


def model(dbt: Any, session: Any) -> Any:
    shelves = dbt.ref("int_endcap__tree_shelves")
    findings = dbt.ref("int_endcap__tree_findings")
    settings = dbt.ref("stg_endcap__settings")
    return review_table(
        shelves, part_of(findings, "transfers"), part_of(findings, "walk_away"), read_settings(settings)
    )
