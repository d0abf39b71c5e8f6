from typing import Any

import pyarrow as pa

from endcap.browse_effect.estimates import estimate_effects
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> pa.Table:
    settings = dbt.ref("int_endcap__settings")
    strata = dbt.ref("int_endcap__browse_strata")
    return estimate_effects(strata.order("all").to_arrow_table(), read_settings(settings)["browse_confidence"])
