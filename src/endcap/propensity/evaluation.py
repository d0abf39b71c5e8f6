"""Replay the method at an earlier cut-off, and measure it against simple rankings."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from endcap.intervals import wilson_interval
from endcap.propensity.examples import Floats, Split, can_fit, split_by_time, split_by_visitor
from endcap.propensity.measures import Ranking
from endcap.propensity.model import RULE, activity_rule, fit_models
from endcap.propensity.recipes import VISITORS

TOP_SHARES = np.array([1, 2, 5, *range(10, 101, 10)]) / 100  # finest at the top, where the buyers are
RESAMPLES = 400
RESAMPLES_AT_ONCE = 20


def testing_split(examples: pd.DataFrame, test: pd.DataFrame, min_buyers: int) -> tuple[str, Split]:
    """By time. Where the log is too short for that it is by visitor, which cannot show change over time."""
    split = split_by_time(examples, test)
    if can_fit(split.train, min_buyers) and can_fit(test, 1):
        return "time", split
    return "visitor", split_by_visitor(examples)


def backtest(name: str, examples: pd.DataFrame, test: pd.DataFrame, min_buyers: int) -> Iterator[pd.DataFrame]:
    """Each model's scores for visitors whose outcomes it has not seen."""
    split_by, models = "time", {}
    if name != RULE:
        split_by, split = testing_split(examples, test, min_buyers)
        test = split.test
        models = fit_models(split.train, dict.fromkeys([*VISITORS.tested, name]))
    if not can_fit(test, 1):
        return

    scores = {"most_active": test.actions.to_numpy(float), "most_recent": -test.days_since_action.to_numpy(float)}
    scores |= {label: model.score(test) for label, model in {RULE: activity_rule(), **models}.items()}
    outcomes = test[["cutoff_at", "bought", "weight"]].assign(visitor=pd.factorize(test.customer_id)[0])
    for label, score in scores.items():
        yield outcomes.assign(
            model=label,
            split_by=split_by,
            score=score,
            probability=expit(score) if label in models else np.nan,
        )


def bands(scored: pd.DataFrame) -> pd.DataFrame:
    """One model's ranking, cut at each of TOP_SHARES, with an interval for each band's rate of buying."""
    weight = scored.weight.to_numpy(float)
    band = np.searchsorted(TOP_SHARES[:-1], _share_ahead(scored.score.to_numpy(float), weight), side="right")
    counts = {
        "visitors": weight,
        "buyers": weight * scored.bought.to_numpy(bool),
        "expected_buyers": weight * scored.probability.to_numpy(),
    }
    groups = pd.DataFrame(counts).groupby(TOP_SHARES[band])
    table = groups.sum(min_count=1)
    # A sampled row may stand for many visitors, but it is one observation.
    low, high = wilson_interval(table.buyers / table.visitors, np.minimum(table.visitors, groups.size()))
    return table.assign(model=scored.model.iloc[0], top_share=table.index, buying_rate_low=low, buying_rate_high=high)


def _share_ahead(score: Floats, weight: Floats) -> Floats:
    """The share of the population ranked above each row. Ties fall in a fixed random order."""
    order = np.lexsort((np.random.default_rng(0).random(len(score)), -score))
    ahead = np.empty(len(score))
    ahead[order] = weight[order].cumsum() - weight[order]
    return ahead / weight.sum()


def evaluate(scored: pd.DataFrame, baseline: str = VISITORS.baselines[0]) -> pd.DataFrame:
    """Each model's measures, with 95% intervals from a Bayesian bootstrap of visitors, shared by all models."""
    rankings = {
        name: Ranking(*(rows[column].to_numpy() for column in ("score", "bought", "weight", "visitor")))
        for name, rows in scored.groupby("model")
    }
    visitors, random = scored.visitor.max() + 1, np.random.default_rng(0)

    def measure(draws: Floats) -> Floats:
        return np.array([ranking.measure(draws) for ranking in rankings.values()])

    blocks = [measure(np.ones((visitors, 1)))]
    for _ in range(RESAMPLES // RESAMPLES_AT_ONCE):
        blocks.append(measure(random.exponential(size=(visitors, RESAMPLES_AT_ONCE))))
    average_precision, roc_auc = np.concatenate(blocks, axis=2).transpose(1, 0, 2)
    ratio = average_precision / average_precision[list(rankings).index(baseline)]

    table = pd.DataFrame({"model": list(rankings)})
    for name, values in {"average_precision": average_precision, "roc_auc": roc_auc, "times_baseline": ratio}.items():
        table[name] = values[:, 0]
        table[f"{name}_low"], table[f"{name}_high"] = np.quantile(values[:, 1:], [0.025, 0.975], axis=1)
    return table
