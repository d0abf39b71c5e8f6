"""Fit a model on sampled examples, and turn its scores into probabilities for the whole population."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit

from endcap.propensity.examples import Flags, Floats, recency_weights, visitor_thirds
from endcap.propensity.learners import Learner, LogOdds, log_losses, one_thread
from endcap.propensity.recipes import VISITORS, Question


def to_matrix(rows: pd.DataFrame, columns: list[str]) -> Floats:
    return np.log1p(rows[columns].to_numpy(float))


@dataclass(frozen=True)
class Model:
    features: list[str]
    members: list[LogOdds]
    slope: float
    intercept: float

    @one_thread()
    def log_odds(self, x: Floats) -> Floats:
        return self.slope * np.mean([member(x) for member in self.members], axis=0) + self.intercept

    def score(self, rows: pd.DataFrame) -> Floats:
        return self.log_odds(to_matrix(rows, self.features))


RULE = "activity_rule"


def activity_rule() -> Model:
    """The ranking used where there is too little to learn from: recent activity, and unfinished orders."""
    counted = [f"{name}_decayed_4d" for name in ("actions", "visits", "views", "open_carts", "open_checkouts")]
    return Model(counted, [lambda x: x.sum(axis=1)], slope=1, intercept=0)


def calibrate(score: Floats, bought: Flags, weight: Floats, recent_weight: Floats) -> tuple[float, float]:
    """Platt's slope and intercept, on population weights, which undoes the sampling.

    The slope uses every window. The intercept makes expected buyers equal seen buyers in the recent ones, as the
    level of buying moves faster than its signs. The slope stays positive, so the ranking survives.
    """
    centre, spread = float(score.mean()), max(float(score.std()), 1e-6)
    standard = (score - centre) / spread
    reach = 30 + 20 * float(np.abs(standard).max())

    def level(slope: float, weights: Floats) -> float:
        seen = weights[bought].sum()
        return float(brentq(lambda shift: weights @ expit(slope * standard + shift) - seen, -reach, reach, xtol=1e-6))

    def loss(slope: float) -> float:
        return float(weight @ log_losses(bought, slope * standard + level(slope, weight)))

    slope = float(minimize_scalar(loss, bounds=(0.001, 20), method="bounded", options={"xatol": 1e-3}).x)
    return slope / spread, level(slope, recent_weight) - slope * centre / spread


def learning_weights(bought: Flags, weight: Floats) -> Floats:
    """Weights averaging 1 in each class, so that a learner sees buyers as commonly as they were sampled."""
    return weight / np.where(bought, weight[bought].mean(), weight[~bought].mean())


def _cross_fit(learner: Learner, x: Floats, examples: pd.DataFrame) -> tuple[list[LogOdds], Floats]:
    """Three fits that each leave out a third of the visitors, and each row's score from the fit that left it out."""
    bought, thirds = examples.bought.to_numpy(bool), visitor_thirds(examples)
    weight = learning_weights(bought, examples.weight.to_numpy(float))
    members, unseen = [], np.empty(len(examples))
    for third in range(3):
        out = thirds == third
        members.append(learner(x[~out], bought[~out], weight[~out]))
        unseen[out] = members[-1](x[out])
    return members, unseen


@one_thread()
def fit_models(examples: pd.DataFrame, names: Iterable[str], question: Question = VISITORS) -> dict[str, Model]:
    """Calibrated models by name. A learner that several of them share is fitted once."""
    bought, weight, recent = examples.bought.to_numpy(bool), examples.weight.to_numpy(float), recency_weights(examples)
    fits: dict[Learner, tuple[list[LogOdds], Floats]] = {}
    models = {}
    for name in names:
        recipe = question.recipes[name]
        for learner in recipe.learners:
            if learner not in fits:
                fits[learner] = _cross_fit(learner, to_matrix(examples, recipe.features), examples)
        members = [member for learner in recipe.learners for member in fits[learner][0]]
        unseen = np.mean([fits[learner][1] for learner in recipe.learners], axis=0)
        models[name] = Model(recipe.features, members, *calibrate(unseen, bought, weight, recent))
    return models
