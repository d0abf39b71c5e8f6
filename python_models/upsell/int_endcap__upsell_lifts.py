from typing import Any

from endcap.upsell.experiment import compare_variants
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("stg_endcap__settings")
    totals = dbt.ref("int_endcap__upsell_variants")
    values = read_settings(settings)
    return compare_variants(totals.df(), values["upsell_control_variant"], values["upsell_planned_split"])
