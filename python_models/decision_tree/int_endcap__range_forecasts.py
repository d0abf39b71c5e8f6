from typing import Any

from endcap.decision_tree.tables.forecasting import forecasts_table
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    products = dbt.ref("int_endcap__range_products")
    weeks = dbt.ref("int_endcap__range_weeks")
    settings = dbt.ref("stg_endcap__settings")
    return forecasts_table(products, weeks, read_settings(settings))
