from typing import Any

import pyarrow as pa

from endcap.browse_effect.blocks import by_brand
from endcap.browse_effect.estimates import estimate_strata
from endcap.warehouse import read_settings, spool


def model(dbt: Any, session: Any) -> pa.RecordBatchReader:
    settings = dbt.ref("stg_endcap__settings")
    strata = dbt.ref("int_endcap__browse_strata")
    confidence = read_settings(settings)["browse_confidence"]
    return spool(estimate_strata(block, confidence) for [block] in by_brand(strata))
