"""The range review's ranking, its backtest against plain sorts, and what the user's own list would cost."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from endcap.decision_tree.matrices import group_sums
from endcap.decision_tree.review import ranking
from endcap.decision_tree.review.choice import Shelf
from endcap.decision_tree.review.history import QUARTER
from endcap.decision_tree.tables.forecasting import MODELS, forecast_error
from endcap.decision_tree.tables.reading import Settings
from endcap.warehouse import Block, bundle, to_table

LIFETIME_WEIGHT = 1 / 3  # in the order, as a delisting outlasts the quarter and faded products come back
TRIAL_SHARE = 0.2  # of each category's products, which the backtest cuts
PARTS = {
    "steps": pa.schema(
        dict.fromkeys(("product_id", "tree_id", "kind", "protected_as"), "string")
        | {"delist_rank": "int32", "is_recommended": "bool"}
        | dict.fromkeys(("worth_lost", "demand_lost", "walk_away"), "double")
        | dict.fromkeys(("walks_alone", "worth_kept_alone", "walks_listed", "worth_kept_listed"), "double")
    ),
    "backtest": pa.schema(
        {"model": "string", "sets_rank": "bool", "sets_value": "bool", "product_count": "int32", "cut_count": "int32"}
        | dict.fromkeys(("stated_value", "later_value", "later_loss", "deviance", "interval_coverage"), "double")
    ),
}


def review_table(kinds: Relation, products: Relation, forecasts: Relation, settings: Settings) -> pa.RecordBatchReader:
    facts = products.select("product_id, product_key, is_on_sale, must_keep, worth, store_reach")
    rows = kinds.join(facts, "product_id").join(forecasts, "product_key").order("product_key").df()
    return bundle(_parts(rows[rows["is_on_sale"] & ~rows["is_backtest"]], rows[rows["is_backtest"]], settings), PARTS)


def _parts(today: pd.DataFrame, earlier: pd.DataFrame, settings: Settings) -> Iterator[tuple[str, Block]]:
    budget, model = settings["tree_max_sales_lost"], MODELS[0]
    if len(earlier):
        trials = pd.DataFrame([_trial(earlier, each, budget) for each in MODELS])
        model = trials["model"][trials["later_loss"].round(6).argmin()]
        yield "backtest", to_table(trials.assign(sets_rank=trials["model"] == model), PARTS["backtest"])
    if len(today):
        yield "steps", to_table(_steps(today, model, settings), PARTS["steps"])


def _steps(rows: pd.DataFrame, model: str, settings: Settings) -> pd.DataFrame:
    shelf, budget = _shelf(rows, "demand"), settings["tree_max_sales_lost"]
    order = _order(rows, model, budget)
    lost = shelf.in_turn(order)
    turns = pd.DataFrame(
        {
            "delist_rank": ranking.ranks(shelf, order),
            "is_recommended": ranking.is_within_budget(shelf, order, lost.demand, budget),
            "worth_lost": lost.worth,
            "demand_lost": lost.demand,
        },
        index=rows.index[order],
    )
    alone = shelf.alone()
    listed = shelf.together(rows["product_id"].isin(map(str, settings["tree_delist"])).to_numpy())
    return rows.join(turns).assign(
        protected_as=_protections(rows),
        is_recommended=turns["is_recommended"].reindex(rows.index, fill_value=False) & (rows["week_count"] >= QUARTER),
        walks_alone=alone.walks_away,
        worth_kept_alone=alone.worth_kept,
        walks_listed=listed.walks_away,
        worth_kept_listed=listed.worth_kept,
    )


def _trial(rows: pd.DataFrame, model: str, budget: float) -> dict[str, Any]:
    """Cut the first fifth of each category as that model had them a quarter ago, and see what they went on to sell."""
    later, order = _shelf(rows, "later_demand"), _order(rows, model, budget)
    sizes = group_sums(later.category, np.ones(len(rows)))
    cut = order[ranking.ranks(later, order) <= TRIAL_SHARE * sizes[order]]
    is_served = model == rows["model"].iloc[0]
    is_covered = rows["later_demand"].between(rows["demand_low"], rows["demand_high"])
    return {
        "model": model,
        "sets_value": is_served,
        "product_count": len(rows),
        "cut_count": len(cut),
        "stated_value": (rows[model].to_numpy() * later.worth)[cut].sum(),
        "later_value": (later.demand * later.worth)[cut].sum(),
        "later_loss": later.in_turn(cut).worth.sum(),
        "deviance": forecast_error(rows, model),
        "interval_coverage": is_covered.mean() if is_served else None,
    }


def _order(rows: pd.DataFrame, model: str, budget: float) -> np.ndarray:
    shelf, is_free, reach = _shelf(rows, model), _protections(rows).isna().to_numpy(), rows["store_reach"].to_numpy()
    if model == MODELS[0]:
        lasting = shelf.demand + LIFETIME_WEIGHT * (rows["since_first_sale"].to_numpy() - shelf.demand)
        return ranking.cheapest_first(replace(shelf, demand=lasting), is_free, reach, budget)
    # A loss leader's negative margin is no reason to put it first.
    return ranking.lowest_first(shelf, is_free, shelf.demand * np.abs(shelf.worth) / reach)


def _protections(rows: pd.DataFrame) -> pd.Series:
    return (
        rows["pattern"]
        .mask(rows["must_keep"], "must_keep")
        .mask(lambda found: found.isna() & rows["has_no_substitute"], "no_substitute")
        .mask(lambda found: found.isna() & ranking.is_last_of_kind(_shelf(rows, "demand")), "last_of_kind")
    )


def _shelf(rows: pd.DataFrame, demand: str) -> Shelf:
    category = pd.factorize(rows["tree_key"])[0]
    kind = pd.factorize(category * len(rows) + rows["kind_key"].rank(method="dense").to_numpy(int))[0]
    return Shelf(category, kind, *rows[[demand, "worth", "walk_away"]].to_numpy().T)
