"""Each arm of each campaign against its holdout. Everyone assigned counts, whether or not they ever bought."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation
from threadpoolctl import threadpool_limits

from endcap.campaigns.adjustment import adjusted, means
from endcap.experiments import Difference, Mean, newcombe, welch, welch_p_value
from endcap.warehouse import to_table

SPANS = ("lately", "earlier", "long_ago")
FEW_BUYERS = 10  # an arm with fewer shows too little of its own spread
IMBALANCE_P_VALUE = 0.001
SCHEMA = pa.schema(
    {"arm_key": "int32", "measure": "string", "differed_before": "bool", "is_adjusted": "bool"}
    | dict.fromkeys(["total", "effect", "ci_low", "ci_high"], "double")
)


def read_out(arms: DuckDBPyRelation, customers: DuckDBPyRelation) -> pa.Table:
    """One campaign is in memory at a time."""
    rows: list[dict[str, object]] = []
    with threadpool_limits(1), np.errstate(divide="ignore", invalid="ignore"):
        for _, own in arms.order("arm_key").df().groupby("campaign"):
            members = customers.filter(f"arm_key between {own.arm_key.min()} and {own.arm_key.max()}")
            rows += _campaign(own, members.order("arm_key, buyer_key").df())
    return to_table(pd.DataFrame(rows, columns=SCHEMA.names), SCHEMA)


def _campaign(arms: pd.DataFrame, people: pd.DataFrame) -> Iterator[dict[str, object]]:
    arm, sizes = people.arm_key.to_numpy() - arms.arm_key.min(), arms.customer_count.to_numpy(float)
    holdout = next(iter(np.flatnonzero(arms.arm == "holdout")), None)
    spends, orders = (people[[f"{name}_{span}" for span in SPANS]].to_numpy(float) for name in ("spend", "orders"))
    outcomes = {"buyers": people.orders > 0, "orders": people.orders}
    outcomes |= {name: people[name] for name in ("spend", "margin") if arms[f"has_{name}"].all()}
    buyers = np.bincount(arm, outcomes["buyers"], len(sizes))
    before = [means(each.sum(axis=1), arm, sizes) for each in (spends, orders, np.sign(orders))]

    for measure, outcome in outcomes.items():
        values = outcome.to_numpy(float)
        covariates = {"buyers": [np.sign(orders), np.log1p(orders)], "orders": [orders, spends]}.get(
            measure, [spends, orders]
        )
        residuals, used = adjusted(values, np.hstack(covariates), arm, sizes)
        plain, fair = means(values, arm, sizes), means(residuals, arm, sizes, used)
        for own, key in enumerate(arms.arm_key):
            row = {"arm_key": key, "measure": measure, "total": values[arm == own].sum()}
            if holdout is not None and own != holdout:
                are_few = min(buyers[own], buyers[holdout]) < FEW_BUYERS
                is_adjusted = used > 0 and not are_few
                pair = (fair if is_adjusted else plain)[own], (fair if is_adjusted else plain)[holdout]
                row |= dict(
                    zip(["effect", "ci_low", "ci_high"], _effect(measure, *pair, is_adjusted, are_few), strict=True)
                )
                differed = any(welch_p_value(*_evened(each[own], each[holdout])) < IMBALANCE_P_VALUE for each in before)
                row |= {"is_adjusted": is_adjusted, "differed_before": differed}
            yield row


def _effect(measure: str, arm: Mean, holdout: Mean, is_adjusted: bool, are_few: bool) -> Difference:
    if measure == "buyers" and not is_adjusted:
        return newcombe(arm.value, arm.size, holdout.value, holdout.size)
    return welch(*(_evened(arm, holdout) if are_few else (arm, holdout)))


def _evened(*arms: Mean) -> list[Mean]:
    """Both with the larger spread of the two, as a small arm that has by chance no large buyer looks too certain."""
    spread = np.max([each.variance * each.size for each in arms])
    return [each._replace(variance=spread / each.size) for each in arms]
