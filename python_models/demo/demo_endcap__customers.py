from typing import Any

from endcap.demo import demo_shop


def model(dbt: Any, session: Any) -> Any:
    return demo_shop().customers
