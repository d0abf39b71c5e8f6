from typing import Any

from endcap.decision_tree.tables.delisting import review_table
from endcap.warehouse import part_of, read_settings


def model(dbt: Any, session: Any) -> Any:
    findings = dbt.ref("int_endcap__tree_findings")
    products = dbt.ref("int_endcap__range_products")
    forecasts = dbt.ref("int_endcap__range_forecasts")
    settings = dbt.ref("stg_endcap__settings")
    return review_table(part_of(findings, "kinds"), products, forecasts, read_settings(settings))
