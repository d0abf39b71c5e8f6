from typing import Any

import pyarrow as pa

from endcap.browse_effect.blocks import by_brand
from endcap.browse_effect.estimates import estimate_effects, estimate_strata
from endcap.warehouse import bundle, read_settings


def model(dbt: Any, session: Any) -> pa.RecordBatchReader:
    """A bundle: `strata` has each table's own estimates, and `effects` pools them."""
    settings = dbt.ref("stg_endcap__settings")
    strata = dbt.ref("int_endcap__browse_strata")
    confidence = read_settings(settings)["browse_confidence"]
    estimators = {"strata": estimate_strata, "effects": estimate_effects}
    parts = {
        name: estimate(strata.limit(0).to_arrow_table(), confidence).schema for name, estimate in estimators.items()
    }
    return bundle(
        ((name, estimate(block, confidence)) for [block] in by_brand(strata) for name, estimate in estimators.items()),
        parts,
    )
