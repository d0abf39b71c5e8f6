from typing import Any

from endcap.upsell.fits import fit_scorers
from endcap.upsell.shop import read_shop
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("stg_endcap__settings")
    products = dbt.ref("int_endcap__products")
    baskets = dbt.ref("int_endcap__upsell_baskets")
    lines = dbt.ref("int_endcap__upsell_lines")
    shelves = dbt.ref("int_endcap__upsell_shelves")
    return fit_scorers(read_shop(products, baskets, lines, shelves), read_settings(settings))
