"""The chance that a customer buys a product, or anything of a need, in the next few days."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from endcap.next_purchase.holdings import Holdings

MIN_BOUGHT = {"timing": 200, "decayed_count": 20}  # by model. The second is the baseline, and reads one signal
MOST_LINES = 30_000  # sampled at each cut-off, of those bought and of those not
SIZE_FLOOR = 0.05
STEPS, LATER_STEPS, BATCH_LINES = 600, 300, 512


class Sample(NamedTuple):
    """Lines of one cut-off. Those not bought are drawn by their decayed count, as the likely ones teach most."""

    signals: np.ndarray
    is_bought: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, holdings: Holdings, level: str, is_bought: np.ndarray) -> Self:
        size = holdings.at(level).column("baskets_60_days") + SIZE_FLOOR
        chance = np.minimum(1, MOST_LINES * np.where(is_bought, 1 / max(is_bought.sum(), 1), size / size.sum()))
        lines = np.flatnonzero(np.random.default_rng(0).random(len(size)) < chance)
        return cls(holdings.signals(level, lines), is_bought[lines], 1 / chance[lines])


class Timing:
    """A small network and a logistic regression, which is steadier where few have bought."""

    def __init__(self, signals: np.ndarray, is_bought: np.ndarray, earlier: "Timing | None") -> None:
        """It takes over the network of an `earlier` fit, which needs only a few more steps."""
        self.scaler: StandardScaler = earlier.scaler if earlier else StandardScaler().fit(signals)
        self.seen = signals.min(axis=0), signals.max(axis=0)
        scaled, steps = self.scaler.transform(signals), LATER_STEPS if earlier else STEPS
        self.line = LogisticRegression(C=0.1, solver="newton-cholesky").fit(scaled.astype(float), is_bought)
        options = {"alpha": 0.1, "batch_size": min(BATCH_LINES, len(signals)), "learning_rate_init": 0.004}
        self.network: MLPClassifier = (
            earlier.network if earlier else MLPClassifier(24, random_state=np.random.RandomState(0), **options)
        )
        epochs = int(np.clip(round(steps * BATCH_LINES / len(signals)), 1, 30))
        for _ in range(epochs):  # `fit` would warn that so few epochs have not converged
            self.network.partial_fit(scaled, is_bought, classes=[False, True])
        self.trust = is_bought.sum() / (is_bought.sum() + 3000)

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        scaled = self.scaler.transform(signals.clip(*self.seen))  # a stock-out or a sale goes far past what was seen
        learned = logit(self.network.predict_proba(scaled)[:, 1].clip(1e-6, 1 - 1e-6))
        return self.trust * learned + (1 - self.trust) * self.line.decision_function(scaled)


@dataclass(frozen=True)
class Chances:
    timing: Timing | None
    calibration: LogisticRegression

    @classmethod
    def learn(cls, samples: list[Sample], model: str, earlier: Timing | None) -> Self | None:
        """None if too little was bought, or too little was not. The calibration's weights undo the sampling."""
        if not samples:
            return None
        signals, is_bought, weight = map(np.concatenate, zip(*samples, strict=True))
        if min(is_bought.sum(), (~is_bought).sum()) < MIN_BOUGHT[model]:
            return None
        timing = Timing(signals, is_bought, earlier) if model == "timing" else None
        return cls(
            timing, LogisticRegression(solver="newton-cholesky").fit(_evidence(timing, signals), is_bought, weight)
        )

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        return expit(self.calibration.decision_function(_evidence(self.timing, signals)))


def were_bought(holdings: Holdings, level: str, soon: pd.DataFrame) -> np.ndarray:
    """For each line, given the `row` and `item` of each product that was bought in time."""
    own, items = holdings.at(level), soon["item"].to_numpy()
    items = items if level == "product" else holdings.needs.of_product[items]
    return np.isin(own.rows * own.product_count + own.products, soon["row"].to_numpy() * own.product_count + items)


def _evidence(timing: Timing | None, signals: np.ndarray) -> np.ndarray:
    size = np.log(np.exp(signals[:, :1].astype(float)) + SIZE_FLOOR)
    return np.column_stack([timing(signals), size]) if timing else size
