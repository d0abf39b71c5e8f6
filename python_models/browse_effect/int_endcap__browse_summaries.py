from typing import Any

import pyarrow as pa

from endcap.browse_effect.summary import summarise
from endcap.warehouse import read_settings, spool


def model(dbt: Any, session: Any) -> pa.RecordBatchReader:
    settings = dbt.ref("stg_endcap__settings")
    totals = dbt.ref("int_endcap__browse_totals")
    cells = dbt.ref("int_endcap__browse_cells")
    profiles = dbt.ref("int_endcap__browse_profiles")
    visits = dbt.ref("int_endcap__browse_visits")
    touches = dbt.ref("int_endcap__browse_cell_members")
    chosen = read_settings(settings)
    confidence, min_buyers = chosen["browse_confidence"], chosen["browse_min_buyers"]
    return spool(summarise(totals, cells, profiles, visits, touches, confidence, min_buyers))
