from typing import Any

from endcap.demo.upsell import impressions_table


def model(dbt: Any, session: Any) -> Any:
    return impressions_table()
