"""From 2x2 tables to the columns of the result tables, for each stratum and for each period."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from endcap.browse_effect import evidence, mantel_haenszel
from endcap.browse_effect.exact import exact_p_values
from endcap.browse_effect.mantel_haenszel import Estimate, Measures
from endcap.browse_effect.strata import CELLS, Strata, divide

Columns = dict[str, np.ndarray | pa.Array]
COMMON_OUTCOME = 0.1  # from this share of buyers, an odds ratio no longer reads as a risk ratio


def estimate_strata(tables: pa.Table, confidence: float) -> pa.Table:
    """Add each table's own estimates to its row."""
    return with_columns(tables, stratum_columns(Strata.separate(cells_of(tables)), confidence))


def estimate_effects(tables: pa.Table, confidence: float) -> pa.Table:
    """Pool the strata of each brand, period and stratification."""
    keys = ["brand", "period_start", "stratified_by"]
    analysis = group_numbers(tables, keys)
    analyses = tables.select(keys).take(np.unique(analysis, return_index=True)[1])
    columns = effect_columns(Strata.pooled(cells_of(tables), analysis, len(analyses)), confidence)
    return with_columns(analyses, columns)


def stratum_columns(strata: Strata, confidence: float) -> Columns:
    a, b, c, d = strata.cells
    has_zero_cell = (strata.cells == 0).any(axis=0)
    is_correctable = has_zero_cell & (a * d + b * c > 0)
    corrected = Strata.separate(np.where(is_correctable, strata.cells + 0.5, 0).T)  # Haldane and Anscombe
    return {
        **interval_columns("odds_ratio", "", mantel_haenszel.odds_ratio(strata), confidence),
        **interval_columns("risk_ratio", "risk_ratio_", mantel_haenszel.risk_ratio(strata), confidence),
        **interval_columns("corrected_odds_ratio", "corrected_", mantel_haenszel.odds_ratio(corrected), confidence),
        "has_zero_cell": has_zero_cell,
        "is_outcome_common": is_outcome_common(strata),
        "reason": reasons(strata, strata),
    }


def effect_columns(strata: Strata, confidence: float) -> Columns:
    crude = strata.collapsed()
    test, exact = evidence.cochran_mantel_haenszel(strata), exact_p_values(strata)
    columns = pooled_columns(mantel_haenszel.measures(strata), confidence)
    homogeneity = evidence.breslow_day(strata, columns["odds_ratio"])
    return {
        **dict(zip(CELLS, crude.cells.astype(np.int64), strict=True)),
        **interval_columns("crude_odds_ratio", "crude_", mantel_haenszel.odds_ratio(crude), confidence),
        **columns,
        "cmh_statistic": test.statistic,
        "corrected_cmh_statistic": test.corrected_statistic,
        "p_value": np.where(np.isnan(exact), test.p_value, exact),
        "is_exact": ~np.isnan(exact),
        "breslow_day_statistic": homogeneity.breslow_day,
        "tarone_statistic": homogeneity.tarone,
        "homogeneity_df": homogeneity.degrees_of_freedom,
        "homogeneity_p_value": homogeneity.p_value,
        "has_sparse_strata": homogeneity.is_sparse,
        "is_outcome_common": is_outcome_common(crude),
        "reason": reasons(strata, crude),
    }


def pooled_columns(measures: Measures, confidence: float) -> Columns:
    risk = interval_columns("risk_ratio", "risk_ratio_", measures.risk_ratio, confidence)
    return {
        **interval_columns("odds_ratio", "", measures.odds_ratio, confidence),
        **risk,
        **interval_columns("risk_difference", "risk_difference_", measures.risk_difference, confidence),
        **dict(zip(["e_value", "ci_e_value"], evidence.e_values(*risk.values()), strict=True)),
    }


def interval_columns(name: str, prefix: str, estimate: Estimate, confidence: float) -> Columns:
    return dict(zip([name, f"{prefix}ci_low", f"{prefix}ci_high"], estimate.with_interval(confidence), strict=True))


def is_outcome_common(crude: Strata) -> np.ndarray:
    a, b, c, d = crude.cells
    return (divide(a, a + b) >= COMMON_OUTCOME) | (divide(c, c + d) >= COMMON_OUTCOME)


def reasons(strata: Strata, crude: Strata) -> pa.Array:
    """Why an odds ratio or its interval is missing; null when neither is."""
    a, b, c, d = crude.cells
    no_r, no_s = (strata.total(term) == 0 for term in mantel_haenszel.odds_ratio_terms(strata.cells))
    causes = {
        "nobody browsed": a + b == 0,
        "everybody browsed": c + d == 0,
        "nobody bought": a + c == 0,
        "everybody bought": b + d == 0,
        "no stratum has browsers and others, buyers and others": no_r & no_s,
        "a zero cell makes the odds ratio infinite": no_s,
        "a zero cell makes the odds ratio 0, with no interval": no_r,
    }
    first_cause = np.select(list(causes.values()), range(len(causes)), len(causes))
    return pa.array([*causes, None], pa.string()).take(first_cause)


def cells_of(table: pa.Table) -> np.ndarray:
    return np.column_stack([table[cell].to_numpy() for cell in CELLS])


def group_numbers(table: pa.Table, keys: list[str]) -> np.ndarray:
    return table.select(keys).to_pandas(date_as_object=False).groupby(keys, sort=False).ngroup().to_numpy()


def with_columns(table: pa.Table, columns: Mapping[str, np.ndarray | pa.Array]) -> pa.Table:
    """Each column takes its array's type, also when empty, and NaN becomes null."""
    for name, values in columns.items():
        table = table.append_column(name, pa.array(values, from_pandas=True))
    return table
