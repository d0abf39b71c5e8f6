"""The experiments of Silva (2014), chapter 5: models by feature sets, costs and splits, for one shape of window."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from endcap.propensity import features
from endcap.propensity.examples import Floats, Split, can_fit, split_by_time, split_by_visitor
from endcap.propensity.learners import THESIS_LEARNERS, bin_counts, one_thread
from endcap.propensity.measures import decision_measures, ranking_measures
from endcap.propensity.model import fit_models, learning_weights, to_matrix
from endcap.propensity.recipes import DEFAULT_MODEL
from endcap.propensity.subset_selection import select_subset

COSTS = (1, 10, 100, 400, 1_000, 10_000, 100_000)
MIN_BUYERS = 10


def _scores(split: Split) -> Iterator[tuple[str, str, list[str], Floats]]:
    """Each model and feature set, with its log-odds on the test rows."""
    bought, weight = split.train.bought.to_numpy(bool), split.train.weight.to_numpy(float)
    subset = select_subset(bin_counts(to_matrix(split.train, features.THESIS_ALL)), bought, weight)
    feature_sets = {
        "totals": features.THESIS_TOTALS,
        "recent": features.THESIS_RECENT,
        "all": features.THESIS_ALL,
        "selected": [features.THESIS_ALL[index] for index in subset],
    }
    # The thesis's models stay uncalibrated, as published. Only the sampling is undone.
    sampling_shift = np.log(weight[bought].mean() / weight[~bought].mean())
    for feature_set, columns in feature_sets.items():
        train, test = to_matrix(split.train, columns), to_matrix(split.test, columns)
        for name, learner in THESIS_LEARNERS.items():
            log_odds = learner(train, bought, learning_weights(bought, weight))
            yield name, feature_set, columns, log_odds(test) + sampling_shift
    default = fit_models(split.train, [DEFAULT_MODEL])[DEFAULT_MODEL]
    yield DEFAULT_MODEL, "default", default.features, default.score(split.test)


@one_thread()
def run_study(examples: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """A row for each split, model, feature set and cost. A split with too few buyers is left out."""
    rows = []
    for split_by, split in {"visitor": split_by_visitor(examples), "time": split_by_time(examples, test)}.items():
        if not (can_fit(split.train, MIN_BUYERS) and can_fit(split.test, 1)):
            continue
        bought, weight = split.test.bought.to_numpy(bool), split.test.weight.to_numpy(float)
        for name, feature_set, columns, score in _scores(split):
            run: dict[str, Any] = {
                "split_by": split_by,
                "model": name,
                "feature_set": feature_set,
                "features": ", ".join(columns),
            }
            run |= ranking_measures(score, bought, weight)
            for cost in COSTS:
                decisions = decision_measures(score > -np.log(cost), bought, weight)
                rows.append(run | {"missed_buyer_cost": cost} | decisions)
    return pd.DataFrame(rows)
