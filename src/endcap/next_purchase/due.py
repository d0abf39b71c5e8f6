"""The chance that a customer buys a product, or anything of a need, in the next few days."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from endcap.next_purchase.holdings import Holdings
from endcap.next_purchase.network import outcomes_of, train

MIN_BOUGHT = {"timing": 200, "decayed_count": 20}  # by model. The second is the baseline, and reads one signal
MOST_LINES = 30_000  # sampled at each cut-off, of those bought and of those not
SIZE_FLOOR = 0.05
LEARNING_RATE, WEIGHT_DECAY = 0.04, 0.0001
REGRESSION_BATCHES = 40  # it counts for little where there are more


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
        return cls(np.ascontiguousarray(holdings.signals(level, lines)), is_bought[lines], 1 / chance[lines])


class Timing:
    """A small network and a logistic regression, which is steadier where few have bought."""

    def __init__(self, signals: np.ndarray, is_bought: np.ndarray) -> None:
        self.seen = signals.min(axis=0), signals.max(axis=0)
        batches = outcomes_of(signals, is_bought)
        network = train(batches, 1, LEARNING_RATE, WEIGHT_DECAY)
        some = batches[:REGRESSION_BATCHES]
        lines = np.hstack([batch.features for batch in some], dtype=float).T
        scaler = StandardScaler().fit(lines)
        line = LogisticRegression(C=0.1, solver="newton-cholesky")
        line.fit(scaler.transform(lines), np.concatenate([batch.is_bought for batch in some]))
        trust = is_bought.sum() / (is_bought.sum() + 3000)
        # Both add up weights of the signals, so one network can hold the mix. The calibration sets the level.
        direct = trust * network.direct + (1 - trust) * line.coef_[0] / scaler.scale_
        self.network = network._replace(direct=direct.astype(np.float32), output=np.float32(trust) * network.output)

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        return self.network.scores(signals.clip(*self.seen).T)  # a stock-out or a sale goes far past what was seen


@dataclass(frozen=True)
class Chances:
    timing: Timing | None
    calibration: LogisticRegression

    @classmethod
    def learn(cls, samples: list[Sample], model: str) -> Self | None:
        """None if too little was bought, or too little was not. The calibration's weights undo the sampling."""
        if not samples:
            return None
        signals, is_bought, weight = map(np.concatenate, zip(*samples, strict=True))
        if min(is_bought.sum(), (~is_bought).sum()) < MIN_BOUGHT[model]:
            return None
        timing = Timing(signals, is_bought) if model == "timing" else None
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
