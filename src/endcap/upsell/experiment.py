"""Each variant against the control, from totals over the randomised units."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import chdtrc, ndtr

from endcap.errors import InputError
from endcap.experiments import Mean, newcombe, welch
from endcap.intervals import Z, wilson_interval
from endcap.warehouse import to_table

ESTIMATES = ("conversion_rate", "conversion_difference", "conversion_lift", "revenue_difference", "revenue_lift")
SCHEMA = pa.schema(
    {
        "variant": pa.string(),
        "is_control": pa.bool_(),
        **{name + end: pa.float64() for name in ESTIMATES for end in ("", "_low", "_high")},
        **dict.fromkeys(["p_value", "adjusted_p_value", "planned_share", "split_p_value"], pa.float64()),
    }
)


def compare_variants(totals: pd.DataFrame, control: str, planned_split: Mapping[str, float]) -> pa.Table:
    """`totals` has variant, unit_count, converted_count, revenue_per_unit and revenue_variance."""
    totals = totals.set_index("variant").sort_index().astype(float)
    if totals.empty:
        return SCHEMA.empty_table()
    if control not in totals.index:
        raise InputError(
            f"no impression has the variant '{control}'. "
            f"Set endcap_upsell_control_variant to one of: {', '.join(totals.index)}."
        )
    shares = _planned_shares(totals.index, planned_split)
    units, base = totals.unit_count, totals.loc[control]
    rate = totals.converted_count / units
    low, high = wilson_interval(rate, units)

    with np.errstate(divide="ignore", invalid="ignore"):
        difference = rate - rate[control]
        pooled = (totals.converted_count + base.converted_count) / (units + base.unit_count)
        z = difference / np.sqrt(pooled * (1 - pooled) * (1 / units + 1 / base.unit_count))
        revenue, variance = totals.revenue_per_unit, totals.revenue_variance / units
        spend = Mean(revenue, variance, units)
        results = pd.DataFrame(
            {
                **_named("conversion_difference", *newcombe(rate, units, rate[control], units[control])),
                **_named("conversion_lift", *_lift(rate, rate * (1 - rate) / units, control)),
                **_named("revenue_difference", *welch(spend, Mean(*(each[control] for each in spend)))),
                **_named("revenue_lift", *_lift(revenue, variance, control)),
                "p_value": pd.Series(ndtr(-z), totals.index),
            }
        )
    results = results.replace([np.inf, -np.inf], np.nan).drop(control).reindex(totals.index)
    observed = units.reindex(shares.index, fill_value=0)
    results = results.assign(
        **_named("conversion_rate", rate, low, high),
        is_control=totals.index == control,
        adjusted_p_value=_holm(results.p_value.dropna()),
        planned_share=shares,
        split_p_value=_split_p_value(observed, shares * observed.sum()) if len(shares) > 1 else np.nan,
    )
    return to_table(results.reset_index(), SCHEMA)


def _planned_shares(variants: pd.Index, planned_split: Mapping[str, float]) -> pd.Series:
    plan = dict(planned_split) or dict.fromkeys(variants, 1)
    if not (set(variants) <= set(plan) and all(isinstance(x, int | float) and 0 < x < np.inf for x in plan.values())):
        raise InputError(
            f"endcap_upsell_planned_split is {plan}. Give a number above 0 for each of: {', '.join(variants)}."
        )
    return pd.Series(plan) / sum(plan.values())


def _named(name: str, value: pd.Series, low: pd.Series, high: pd.Series) -> dict[str, pd.Series]:
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _lift(mean: pd.Series, variance: pd.Series, control: str) -> tuple[pd.Series, pd.Series, pd.Series]:
    """The ratio to the control less one, with the delta method's interval on the log scale (Katz's, for rates)."""
    ratio = mean / mean[control] if mean[control] > 0 else mean * np.nan
    relative_variance = (variance / mean**2).where(mean > 0)
    factor = np.exp(Z * np.sqrt(relative_variance + relative_variance[control]))
    return ratio - 1, ratio / factor - 1, ratio * factor - 1


def _holm(p_values: pd.Series) -> pd.Series:
    return (p_values.sort_values() * np.arange(len(p_values), 0, -1)).cummax().clip(upper=1)


def _split_p_value(observed: pd.Series, expected: pd.Series) -> float:
    """Pearson's chi-squared test. scipy.stats takes a second to import."""
    return chdtrc(len(observed) - 1, ((observed - expected) ** 2 / expected).sum())
