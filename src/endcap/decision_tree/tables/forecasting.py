"""Each product's forecast and what its history shows, today and as they stood a quarter ago."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.review import patterns
from endcap.decision_tree.review.exits import departures
from endcap.decision_tree.review.forecast import MIN_WEEKS, Forecast, deviance, forecast, plain_rates
from endcap.decision_tree.review.history import QUARTER, History
from endcap.decision_tree.tables.reading import Settings
from endcap.warehouse import to_table

MODELS = ("forecast", "recent_weeks", "whole_history", "since_first_sale")
FORECASTS = pa.schema(
    {"product_key": "int32", "is_backtest": "bool", "week_count": "int32", "successor_key": "int32"}
    | dict.fromkeys((*MODELS, "demand", "demand_low", "demand_high", "order_size", "later_demand"), "double")
    | dict.fromkeys(("model", "pattern", "left_as"), "string")
)


def forecasts_table(products: Relation, weeks: Relation, settings: Settings) -> pa.Table:
    columns = "product_key, subcategory_key, family_key, measure = 'units' as in_units, price, days_since_launch"
    facts = products.select(columns).order("product_key").df()
    if facts.empty:
        return FORECASTS.empty_table()
    history = _history(facts, weeks)
    rows, today = _at_cutoff(history, facts, 0, settings)
    left_as, successor = departures(history, facts["subcategory_key"].to_numpy(), facts["family_key"].to_numpy())
    rows = rows.assign(left_as=left_as, successor_key=facts["product_key"].reindex(successor).to_numpy())

    cutoffs, model = [(rows, today)], MODELS[0]
    if history.week_count >= QUARTER + MIN_WEEKS:
        past = history.before(QUARTER)
        earlier, then = _at_cutoff(past, facts, QUARTER, settings)
        later = history.total(history.demand, history.window(0, QUARTER)) / np.count_nonzero(history.traffic[:QUARTER])
        earlier = earlier.assign(later_demand=np.where(past.sold_within(settings["unsold_days"] / 7), later, np.nan))
        cutoffs.append((earlier, then))
        model = min(MODELS, key=lambda name: forecast_error(earlier, name))

    frames = []
    for frame, fitted in cutoffs:
        low, high = fitted.interval(frame[model].to_numpy())
        frames.append(frame.assign(model=model, demand=frame[model], demand_low=low, demand_high=high))
    found = pd.concat(frames).reindex(columns=FORECASTS.names)
    return to_table(found[~found["is_backtest"] | found["later_demand"].notna()].round(6), FORECASTS)


def forecast_error(backtest: pd.DataFrame, model: str) -> float:
    rows = backtest[backtest["later_demand"].notna() & (backtest["order_size"] > 0)]
    return deviance(*rows[[model, "later_demand", "order_size"]].to_numpy().T) if len(rows) else 0.0


def _history(facts: pd.DataFrame, weeks: Relation) -> History:
    columns = "product_key, weeks_ago, buyer_count, units, coalesce(sales, 'nan') as sales"
    key, week, buyers, units, sales = weeks.select(columns).order("product_key, weeks_ago").fetchnumpy().values()
    product = np.searchsorted(facts["product_key"], key)
    sales = np.where(np.isnan(sales), units * facts["price"].to_numpy(float, na_value=0)[product], sales)
    demand = np.where(facts["in_units"].to_numpy()[product], units, np.maximum(sales, 0))
    return History(product, week, buyers.astype(float), demand, len(facts))


def _at_cutoff(history: History, facts: pd.DataFrame, back: int, settings: Settings) -> tuple[pd.DataFrame, Forecast]:
    fitted = forecast(history, facts["subcategory_key"].to_numpy())
    age = facts["days_since_launch"].to_numpy(float, na_value=np.nan) - 7 * back
    is_lately_new = patterns.is_new(history) & (7 * history.first_week < settings["tree_launch_days"])
    shown: dict[str, Any] = {
        "launch": np.where(np.isnan(age), is_lately_new, age < settings["tree_launch_days"]),
        "never_sold": np.isnan(age) & (history.first_week < 0),
        "seasonal": patterns.is_out_of_season(history),
        "absent": patterns.absences(history).stop > 0,
    }
    rows = facts[["product_key"]].assign(
        is_backtest=back > 0,
        week_count=history.week_count,
        forecast=fitted.demand,
        order_size=fitted.order_size,
        pattern=np.select(list(shown.values()), np.array(list(shown), dtype=object), np.array(None)),
        **plain_rates(history, settings["tree_recent_weeks"]),
    )
    return rows, fitted
