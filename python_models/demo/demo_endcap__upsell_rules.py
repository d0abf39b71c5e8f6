from typing import Any

from endcap.demo.upsell import rules_table


def model(dbt: Any, session: Any) -> Any:
    return rules_table()
