"""For each retailer: chooses a model, tests it on the newest window, and scores every customer."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation
from scipy.special import expit

from endcap.propensity.choice import choose_model
from endcap.propensity.evaluation import evaluate, testing_split
from endcap.propensity.examples import Floats, can_fit
from endcap.propensity.learners import one_thread
from endcap.propensity.model import RULE, fit_models
from endcap.propensity.outlook.signals import BASELINE, OUTLOOK, with_signals
from endcap.propensity.outlook.spend import expected_spend, fit_spend, recent_pace
from endcap.propensity.tables import MEASURES
from endcap.warehouse import Block, bundle, to_table

LIST_SHARE = 0.1
PARTS = {
    "customers": pa.schema(
        dict.fromkeys(["retailer", "customer_id", "model"], "string")
        | dict.fromkeys(["probability", "expected_spend", "usual_gap", "usual_spend"], "double")
    ),
    "scores": pa.schema(
        dict(zip(MEASURES.names, MEASURES.types, strict=True))
        | {"retailer": "string", "split_by": "string", "cutoff_at": pa.timestamp("us"), "is_in_use": "bool"}
        | dict.fromkeys(["customers", "buyers", "expected_buyers", "log_loss"], "double")
        | dict.fromkeys(["spend", "expected_spend", "spend_error", "shortfall_found"], "double")
    ),
}


def fit_outlook(features: DuckDBPyRelation, settings: Mapping[str, Any]) -> pa.RecordBatchReader:
    retailers = [name for (name,) in features.select("retailer").distinct().order("retailer").fetchall()]
    shops = (features.filter(ColumnExpression("retailer") == ConstantExpression(name)) for name in retailers)
    with one_thread():
        return bundle(
            (
                part
                for shop in shops
                for part in _parts(shop, settings["outlook_days"], settings["propensity_min_buyers"])
            ),
            PARTS,
        )


def _parts(shop: DuckDBPyRelation, days: int, min_buyers: int) -> Iterator[tuple[str, Block]]:
    examples, test, live = (
        with_signals(shop.filter(f"role = '{role}'").order("cutoff_at, md5(customer_id)").df(), days)
        for role in ("training", "test", "live")
    )
    name = choose_model(examples, "auto", min_buyers, OUTLOOK).dropna(subset="reason").model.item()
    if name == RULE:  # too little to learn from, or to test on
        name, chance = BASELINE, live.bg_nbd_chance.to_numpy()
        spend = chance * np.maximum(live.usual_spend, live.total_spend / live.visits).to_numpy()
    else:
        yield "scores", to_table(_tested(name, examples, test, days, min_buyers), PARTS["scores"])
        chance = expit(fit_models(examples, [name], OUTLOOK)[name].score(live))
        spend = expected_spend(live, chance, fit_spend(examples)(live), days)
    yield "customers", to_table(live.assign(model=name, probability=chance, expected_spend=spend), PARTS["customers"])


def _tested(in_use: str, examples: pd.DataFrame, test: pd.DataFrame, days: int, min_buyers: int) -> pd.DataFrame:
    split_by, (train, test) = testing_split(examples, test, min_buyers)
    if not can_fit(test, 1):
        return pd.DataFrame(columns=PARTS["scores"].names)
    models = fit_models(train, dict.fromkeys([*OUTLOOK.tested, in_use]), OUTLOOK)
    chances = {BASELINE: test.bg_nbd_chance.to_numpy()} | {
        name: expit(each.score(test)) for name, each in models.items()
    }
    if_buying = fit_spend(train)(test)
    spends = {name: expected_spend(test, chance, if_buying, days) for name, chance in chances.items()}
    if in_use != BASELINE:
        spends[BASELINE] = recent_pace(test, days)
    rows = pd.DataFrame({"model": name} | _accuracy(test, chances[name], spends[name]) for name in chances)
    outcomes = test[["bought", "weight"]].assign(visitor=pd.factorize(test.customer_id)[0])
    ranked = evaluate(pd.concat(outcomes.assign(model=name, score=each) for name, each in chances.items()), BASELINE)
    return rows.merge(ranked).assign(
        retailer=test.retailer.iloc[0],
        split_by=split_by,
        cutoff_at=test.cutoff_at.max(),
        is_in_use=rows.model == in_use,
    )


def _accuracy(test: pd.DataFrame, chance: Floats, spend: Floats) -> dict[str, float]:
    weight, bought, seen, usual = (test[name].to_numpy() for name in ("weight", "bought", "later_spend", "usual_spend"))
    shortfall = weight * np.maximum(usual - seen, 0)
    most_at_risk = np.argsort(spend - usual, kind="stable")[: int(np.ceil(LIST_SHARE * len(test)))]
    return {
        "customers": weight.sum(),
        "buyers": weight @ bought,
        "expected_buyers": weight @ chance,
        "log_loss": np.average(-np.log(np.where(bought, chance, 1 - chance).clip(0.001)), weights=weight),
        "spend": weight @ seen,
        "expected_spend": weight @ spend,
        "spend_error": np.average(np.abs(spend - seen), weights=weight),
        "shortfall_found": shortfall[most_at_risk].sum() / shortfall.sum() if shortfall.any() else np.nan,
    }
