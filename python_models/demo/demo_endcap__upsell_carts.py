from typing import Any

from endcap.demo.upsell import carts_table


def model(dbt: Any, session: Any) -> Any:
    return carts_table()
