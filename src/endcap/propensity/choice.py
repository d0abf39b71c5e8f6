"""Choose the model to use, on windows that end before the test window begins."""

import numpy as np
import pandas as pd

from endcap.propensity.examples import (
    Split,
    can_fit,
    count_visitors,
    horizon_of,
    known_before,
    split_by_time,
)
from endcap.propensity.learners import log_losses, one_thread
from endcap.propensity.model import RULE, fit_models
from endcap.propensity.recipes import DEFAULT_MODEL, VISITORS, Question


def validation_split(examples: pd.DataFrame) -> Split:
    """The last horizon's worth of windows before the newest, and what was known before them."""
    earlier = known_before(examples, examples.cutoff_at.max())
    return split_by_time(earlier, earlier[earlier.cutoff_at > earlier.cutoff_at.max() - horizon_of(examples)])


@one_thread()
def compare_candidates(split: Split, question: Question) -> pd.DataFrame:
    """Each candidate's log loss, and its gain over the default with a standard error clustered by visitor."""
    bought, share = split.test.bought.to_numpy(bool), (split.test.weight / split.test.weight.sum()).to_numpy()
    visitors, _ = pd.factorize(split.test.customer_id)
    models = fit_models(split.train, question.candidates + question.baselines, question)
    losses = {name: log_losses(bought, model.score(split.test)) for name, model in models.items()}
    rows = []
    for name, loss in losses.items():
        gains = losses[DEFAULT_MODEL] - loss
        gain = share @ gains
        rows.append((name, share @ loss, gain, np.linalg.norm(np.bincount(visitors, share * (gains - gain)))))
    return pd.DataFrame(rows, columns=["model", "log_loss", "gain", "gain_standard_error"])


def choose_model(examples: pd.DataFrame, wanted: str, min_buyers: int, question: Question = VISITORS) -> pd.DataFrame:
    """A row for each model considered. The one in use has a `reason`."""

    def without_comparison(name: str, reason: str) -> pd.DataFrame:
        figures = dict.fromkeys(["log_loss", "gain", "gain_standard_error"], np.nan)
        return pd.DataFrame([{"model": name, **figures, "reason": reason}])

    if not can_fit(examples, min_buyers):
        return without_comparison(RULE, _why_no_model(examples, min_buyers))
    if wanted != "auto":
        return without_comparison(wanted, "Set by endcap_propensity_model.")
    split = validation_split(examples)
    if not (can_fit(split.train, min_buyers) and can_fit(split.test, min_buyers // 2)):
        return without_comparison(DEFAULT_MODEL, "The default: the earlier windows hold too few buyers to compare on.")

    table = compare_candidates(split, question)
    # With few buyers the lowest loss is often luck, so a challenger has to win clearly.
    winners = table[table.gain > 2 * table.gain_standard_error]
    if table.gain[table.model.isin(question.baselines)].max() > max([0, *winners.gain]) - 1e-12:
        name, reason = (
            table.model[table.gain.idxmax()],
            "It did best on the validation windows, where a plain rule beat the default.",
        )
    elif winners.empty:
        name, reason = DEFAULT_MODEL, "The default: no other model did clearly better on the validation windows."
    else:
        name, reason = winners.model[winners.gain.idxmax()], "It did clearly best on the validation windows."
    return table.assign(reason=[reason if model == name else None for model in table.model])


def _why_no_model(examples: pd.DataFrame, min_buyers: int) -> str:
    if examples.empty:
        return (
            "Uncalibrated ranking: no past window has both active visitors and a horizon that the log covers. "
            "Supply more days, or shorten endcap_propensity_horizon_days."
        )
    buyers, others = (count_visitors(examples, bought=outcome) for outcome in (True, False))
    hint = " If orders are only in the transactions, set endcap_propensity_store_purchases." if buyers == 0 else ""
    return (
        f"Uncalibrated ranking: the past windows hold {buyers} buyers and {others} non-buyers, "
        f"and endcap_propensity_min_buyers asks for {min_buyers} of each.{hint}"
    )
