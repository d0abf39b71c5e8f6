from typing import Any

from endcap.upsell.tables import blend_table, read_options, read_shop
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("stg_endcap__settings")
    products = dbt.ref("int_endcap__products")
    baskets = dbt.ref("int_endcap__upsell_baskets")
    lines = dbt.ref("int_endcap__upsell_lines")
    shelves = dbt.ref("int_endcap__upsell_shelves")
    return blend_table(read_shop(products, baskets, lines, shelves), read_options(read_settings(settings)))
