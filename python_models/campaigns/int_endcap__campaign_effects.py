from typing import Any

from endcap.campaigns.read_out import read_out


def model(dbt: Any, session: Any) -> Any:
    arms = dbt.ref("int_endcap__campaign_arms")
    customers = dbt.ref("int_endcap__campaign_customers")
    return read_out(arms, customers)
