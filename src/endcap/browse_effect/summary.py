"""One adjusted estimate across periods, for each brand and for each of its strata."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from endcap.browse_effect import blocks, estimates, evidence, mantel_haenszel, recurrence
from endcap.browse_effect.estimates import Columns, cells_of, with_columns
from endcap.browse_effect.mantel_haenszel import Measures
from endcap.browse_effect.recurrence import Members, Panel
from endcap.browse_effect.strata import CELLS, Strata

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

CELL_COLUMNS = ["cell_key", "brand", "peer_group_key", "profile_key", "history", *CELLS]
MAX_VISITS = 5_000_000  # beyond this many active periods in all, a sample of visitors shows how customers recur


def summarise(
    totals: "DuckDBPyRelation",
    cells: "DuckDBPyRelation",
    profiles: "DuckDBPyRelation",
    visits: "DuckDBPyRelation",
    touches: "DuckDBPyRelation",
    confidence: float,
    min_buyers: int,
    *,
    max_visits: int = MAX_VISITS,
    block_rows: int = blocks.BLOCK_ROWS,
) -> Iterator[pa.Table]:
    """Add the estimates to each row of `totals`, from the `cells` of that brand whose profile is in that stratum."""
    one_in = max(math.ceil(len(visits) / max_visits), 1)

    def sample(rows: "DuckDBPyRelation") -> "DuckDBPyRelation":
        return rows.filter(f"md5_number_lower(visitor_key::varchar) % {one_in} = 0") if one_in > 1 else rows

    [(group_count,)] = visits.aggregate("coalesce(max(peer_group_key), 1)").fetchall()
    members, labels = read_members(sample(visits).to_arrow_table(), group_count, one_in), profiles.to_arrow_table()
    tables = cells.filter("is_summarised").select(*CELL_COLUMNS)
    branded = sample(touches).join(tables.select("cell_key, brand"), "cell_key")
    for block, block_cells, block_touches in blocks.by_brand(totals, tables, branded, block_rows=block_rows):
        panel = read_panel(block_cells, members, block_touches)
        for name in block["stratified_by"].unique().to_pylist() or [""]:  # a pass over nothing types the empty table
            rows = block.filter(pc.field("stratified_by") == name)
            strata = file_cells(rows, block_cells, labels.filter(pc.field("stratified_by") == name))
            yield with_columns(rows, summary_columns(rows, strata, panel, confidence, min_buyers))


def file_cells(rows: pa.Table, cells: pa.Table, profiles: pa.Table) -> Strata:
    """File each table under the row for its brand and stratum."""
    stratum = cells["profile_key"].to_pandas().map(profiles.to_pandas().set_index("profile_key")["stratum"])
    keys = pd.MultiIndex.from_frame(rows.select(["brand", "stratum"]).to_pandas())
    row = keys.get_indexer(pd.MultiIndex.from_arrays([cells["brand"].to_pandas(), stratum]))
    # The tables of customers who lack the attribute are emptied, so it does not matter where they go.
    return Strata.pooled(cells_of(cells) * (row >= 0)[:, None], np.maximum(row, 0), len(rows))


def summary_columns(rows: pa.Table, strata: Strata, panel: Panel, confidence: float, min_buyers: int) -> Columns:
    crude, brand = Strata.separate(cells_of(rows)), estimates.group_numbers(rows, ["brand"])
    measures = Measures(*(recurrence.widen_estimate(each, strata, panel) for each in mantel_haenszel.measures(strata)))
    test = recurrence.widen_test(evidence.cochran_mantel_haenszel(strata), strata, panel)
    differ = evidence.cochran_q_p_values(measures.odds_ratio.value, measures.odds_ratio.variance, brand)
    informative = strata.informative()
    buyers = informative.total(informative.cells[0])
    # The chi-squared approximation makes one or two unexpected buyers look like proof.
    trusted_p_value = np.where((test.excess > 0) & (buyers < min_buyers), 1, test.p_value)
    return {
        "crude_odds_ratio": mantel_haenszel.odds_ratio(crude).value,
        **estimates.pooled_columns(measures, confidence),
        "p_value": test.p_value,
        "trusted_p_value": trusted_p_value,
        "homogeneity_p_value": differ[brand],
        "compared_buyer_count": buyers.astype(np.int64),
        "is_outcome_common": estimates.is_outcome_common(crude),
        "reason": estimates.reasons(strata, crude),
    }


def read_members(visits: pa.Table, group_count: int, one_customer_in: int) -> Members:
    visitor, peer_group = index(visits, "visitor_key"), index(visits, "peer_group_key")
    shape = (visitor.max(initial=0) + 1, group_count)
    return Members(sparse.csr_array((np.ones(len(visits)), (visitor, peer_group)), shape=shape), one_customer_in)


def read_panel(cells: pa.Table, members: Members, touches: pa.Table) -> Panel:
    """`cells` comes in the order of its cell_key."""
    return Panel(
        members=members,
        peer_group=index(cells, "peer_group_key"),
        brand=estimates.group_numbers(cells, ["brand"]).astype(np.int32),
        has_history=cells["history"].to_numpy() > 0,
        touch_customer=index(touches, "visitor_key"),
        touch_stratum=np.searchsorted(index(cells, "cell_key"), index(touches, "cell_key")),
        touch_cell=touches["cell"].to_numpy(),
    )


def index(table: pa.Table, key: str) -> np.ndarray:
    """Keys count from 1."""
    return table[key].to_numpy().astype(np.int32) - 1
