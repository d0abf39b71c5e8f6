from typing import Any

from endcap.upsell.tables import links_table, read_blend, read_options, read_shop
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("stg_endcap__settings")
    products = dbt.ref("int_endcap__products")
    baskets = dbt.ref("int_endcap__upsell_baskets")
    lines = dbt.ref("int_endcap__upsell_lines")
    shelves = dbt.ref("int_endcap__upsell_shelves")
    blend = dbt.ref("int_endcap__upsell_blend")
    values = read_settings(settings)
    shop = read_shop(products, baskets, lines, shelves)
    return links_table(shop, read_blend(blend), read_options(values), values["upsell_scorer"])
