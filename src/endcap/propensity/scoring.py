"""Score the live window, and say what moved each score."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from endcap.propensity.examples import Floats, recency_weights
from endcap.propensity.features import SIGNALS, signal_of
from endcap.propensity.model import RULE, Model, activity_rule, fit_models, to_matrix


def signal_effects(model: Model, x: Floats, score: Floats, typical: Floats) -> dict[str, Floats]:
    """For each signal, how far a row's score would fall if that signal's features were the typical visitor's."""
    signals = np.array([signal_of(feature) for feature in model.features])
    effects = {}
    for signal in SIGNALS:
        is_in_signal = signals == signal
        differs = (x[:, is_in_signal] != typical[is_in_signal]).any(axis=1)
        effects[signal] = np.zeros(len(x))
        if differs.any():
            effects[signal][differs] = score[differs] - model.log_odds(np.where(is_in_signal, typical, x[differs]))
    return effects


def score_visitors(name: str, examples: pd.DataFrame, batches: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """Refit on every example, then score the live visitors a batch at a time."""
    if name == RULE:
        model = activity_rule()
        typical = np.zeros(len(model.features))
    else:
        model = fit_models(examples, [name])[name]
        past = to_matrix(examples, model.features)
        typical = np.quantile(past, 0.5, axis=0, weights=recency_weights(examples), method="inverted_cdf")
    for visitors in batches:
        x = to_matrix(visitors, model.features)
        score = model.log_odds(x)
        scores = {"score": score, "probability": np.nan if name == RULE else expit(score)}
        yield pd.DataFrame({"customer_id": visitors.customer_id, **scores, **signal_effects(model, x, score, typical)})
