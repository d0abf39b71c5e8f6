"""One adjusted estimate across periods, for each brand and for each of its strata."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from endcap.browse_effect import estimates, evidence, mantel_haenszel, recurrence
from endcap.browse_effect.estimates import Columns, cells_of, with_columns
from endcap.browse_effect.mantel_haenszel import Measures
from endcap.browse_effect.recurrence import Panel
from endcap.browse_effect.strata import Strata


def summarise(
    totals: pa.Table, cells: pa.Table, profiles: pa.Table, panel: Panel, confidence: float, min_buyers: int
) -> pa.Table:
    """Add the estimates to each row of `totals`, from the `cells` of that brand whose profile is in that stratum."""
    parts = []
    for name in totals["stratified_by"].unique().to_pylist() or [""]:  # a pass over nothing types the empty table
        rows = totals.filter(pc.field("stratified_by") == name)
        strata = file_cells(rows, cells, profiles.filter(pc.field("stratified_by") == name))
        parts.append(with_columns(rows, summary_columns(rows, strata, panel, confidence, min_buyers)))
    return pa.concat_tables(parts)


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
        "q_value": evidence.q_values(trusted_p_value, np.zeros_like(brand)),
        "homogeneity_q_value": evidence.q_values(differ, np.zeros_like(differ))[brand],
        "compared_buyer_count": buyers.astype(np.int64),
        "is_outcome_common": estimates.is_outcome_common(crude),
        "reason": estimates.reasons(strata, crude),
    }


def read_panel(cells: pa.Table, visits: pa.Table, touches: pa.Table) -> Panel:
    """Keys count from 1, and `cells` comes in the order of its cell_key."""

    def index(table: pa.Table, key: str) -> np.ndarray:
        return table[key].to_numpy().astype(np.int32) - 1

    visitor, peer_group = index(visits, "visitor_key"), index(visits, "peer_group_key")
    shape = (visitor.max(initial=0) + 1, peer_group.max(initial=0) + 1)
    return Panel(
        members=sparse.csr_array((np.ones(len(visits)), (visitor, peer_group)), shape=shape),
        peer_group=index(cells, "peer_group_key"),
        brand=estimates.group_numbers(cells, ["brand"]).astype(np.int32),
        had_bought=cells["history"].to_numpy() > 0,
        touch_customer=index(touches, "visitor_key"),
        touch_stratum=np.searchsorted(index(cells, "cell_key"), index(touches, "cell_key")),
        touch_cell=touches["cell"].to_numpy(),
    )
