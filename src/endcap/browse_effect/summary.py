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
    totals: pa.Table, cells: pa.Table, profiles: pa.Table, visits: pa.Table, touches: pa.Table, confidence: float
) -> pa.Table:
    """Add the estimates to each row of `totals`, from the `cells` of that brand whose profile is in that stratum."""
    panel = read_panel(cells, visits, touches)
    names = totals["stratified_by"].unique().to_pylist() or [""]  # one pass over nothing gives the empty table its types
    return pa.concat_tables(
        summarise_stratification(totals.filter(is_part), cells, profiles.filter(is_part), panel, confidence)
        for is_part in (pc.field("stratified_by") == name for name in names)
    )


def summarise_stratification(
    totals: pa.Table, cells: pa.Table, profiles: pa.Table, panel: Panel, confidence: float
) -> pa.Table:
    stratum = cells["profile_key"].to_pandas().map(profiles.to_pandas().set_index("profile_key")["stratum"])
    rows = pd.MultiIndex.from_frame(totals.select(["brand", "stratum"]).to_pandas())
    analysis = rows.get_indexer(pd.MultiIndex.from_arrays([cells["brand"].to_pandas(), stratum]))
    # The tables of customers who lack the attribute are emptied, so it does not matter where they are filed.
    strata = Strata.pooled(cells_of(cells) * (analysis >= 0)[:, None], np.maximum(analysis, 0), len(totals))
    crude, brand = Strata.separate(cells_of(totals)), estimates.group_numbers(totals, ["brand"])
    return with_columns(totals, summary_columns(strata, crude, brand, panel, confidence))


def summary_columns(strata: Strata, crude: Strata, brand: np.ndarray, panel: Panel, confidence: float) -> Columns:
    measures = Measures(*(recurrence.widen_estimate(each, strata, panel) for each in mantel_haenszel.measures(strata)))
    test = recurrence.widen_test(evidence.cochran_mantel_haenszel(strata), strata, panel)
    differ = evidence.cochran_q_p_values(measures.odds_ratio.value, measures.odds_ratio.variance, brand)
    informative = strata.informative()
    return {
        "crude_odds_ratio": mantel_haenszel.odds_ratio(crude).value,
        **estimates.pooled_columns(measures, confidence),
        "p_value": test.p_value,
        "q_value": evidence.q_values(test.p_value, np.zeros_like(brand)),
        "homogeneity_q_value": evidence.q_values(differ, np.zeros_like(differ))[brand],
        "compared_buyer_count": informative.total(informative.cells[0]).astype(np.int64),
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
        had_bought=cells["had_bought"].to_numpy(),
        touch_customer=index(touches, "visitor_key"),
        touch_stratum=np.searchsorted(index(cells, "cell_key"), index(touches, "cell_key")),
        touch_cell=touches["cell"].to_numpy(),
    )
