from typing import Any

import pyarrow as pa

from endcap.browse_effect.summary import read_panel, summarise
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> pa.Table:
    settings = dbt.ref("int_endcap__settings")
    totals = dbt.ref("int_endcap__browse_totals")
    cells = dbt.ref("int_endcap__browse_cells")
    profiles = dbt.ref("int_endcap__browse_profiles")
    visits = dbt.ref("int_endcap__browse_visits")
    touches = dbt.ref("int_endcap__browse_cell_members")
    chosen = read_settings(settings)
    tables = cells.filter("is_summarised").order("cell_key").to_arrow_table()
    return summarise(
        totals.order("all").to_arrow_table(),
        tables,
        profiles.to_arrow_table(),
        read_panel(tables, visits.to_arrow_table(), touches.order("all").to_arrow_table()),
        chosen["browse_confidence"],
        chosen["browse_min_buyers"],
    )
