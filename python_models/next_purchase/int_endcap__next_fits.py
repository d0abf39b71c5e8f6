from typing import Any

import pyarrow as pa

from endcap.next_purchase.counts import Counts
from endcap.next_purchase.lists import fit_and_list
from endcap.next_purchase.options import Options
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> pa.RecordBatchReader:
    settings = dbt.ref("stg_endcap__settings")
    catalogue = dbt.ref("int_endcap__next_catalogue")
    sales = dbt.ref("int_endcap__next_sales")
    shoppers = dbt.ref("int_endcap__next_shoppers")
    history = dbt.ref("int_endcap__next_history")
    outcomes = dbt.ref("int_endcap__next_outcomes")
    browsing = dbt.ref("int_endcap__next_browsing")
    visitors = dbt.ref("int_endcap__next_visitors")
    first_baskets = dbt.ref("int_endcap__next_first_baskets")
    cutoffs = dbt.ref("int_endcap__next_cutoffs")
    counts = Counts(catalogue, sales, shoppers, history, outcomes, browsing, visitors, first_baskets, cutoffs)
    return fit_and_list(counts, Options.from_settings(read_settings(settings)))
