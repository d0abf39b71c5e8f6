from typing import Any

from endcap.upsell.measures import measure_trials


def model(dbt: Any, session: Any) -> Any:
    offers = dbt.ref("int_endcap__upsell_trial_offers")
    return measure_trials(offers.df())
