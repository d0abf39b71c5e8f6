"""Reads the training examples once, and from them chooses a model, tests it, and scores the live visitors."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from endcap.propensity import tables
from endcap.propensity.choice import choose_model
from endcap.propensity.drift import describe_features
from endcap.propensity.evaluation import backtest, bands, evaluate
from endcap.propensity.scoring import score_visitors
from endcap.propensity.study import run_study
from endcap.warehouse import bundle, to_table


def fit_and_score(features: DuckDBPyRelation, settings: Mapping[str, Any]) -> pa.RecordBatchReader:
    frames = _frames(features, settings["propensity_model"], settings["propensity_min_buyers"])
    return bundle(((name, to_table(frame, tables.PARTS[name])) for name, frame in frames if len(frame)), tables.PARTS)


def _frames(features: DuckDBPyRelation, wanted: str, min_buyers: int) -> Iterator[tuple[str, pd.DataFrame]]:
    examples = tables.read_examples(features, "training")
    choice = choose_model(examples, wanted, min_buyers)
    in_use = choice.model[choice.reason.notna()].item()
    yield "choice", choice

    scored = list(backtest(in_use, examples, tables.read_examples(features, "test"), min_buyers))
    for rows in scored:
        yield "backtest", rows
        yield "bands", bands(rows)
    if scored:
        yield "measures", evaluate(pd.concat(scored))
    yield "drift", describe_features(examples, tables.read_live_sample(features))

    for (design,) in features.filter("design != 'in_use'").select("design").distinct().order("design").fetchall():
        training, test = (tables.read_examples(features, role, design) for role in ("training", "test"))
        yield "study", run_study(training, test).assign(design=design)

    # Last, as the visitors stream and no other query may run meanwhile.
    for scores in score_visitors(in_use, examples, tables.read_live(features, in_use)):
        yield "predictions", scores
