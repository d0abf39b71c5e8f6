"""A small network, for two tasks: to rank each customer's candidates, and to say whether a line will be bought.

scikit-learn's models score rows one at a time, and spend their capacity on how much each customer buys.
A softmax over the customer's candidates takes that away (ListNet: Cao and others, 2007).
LightGBM's rankers do so too, but on these features they are less accurate and take several times as long to fit.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit, softmax

HIDDEN_UNITS = 16
STEPS = 360
BATCH_CUSTOMERS, BATCH_LINES = 32, 1024


class Choices(NamedTuple):
    """Some customers' candidates, end to end. The loss is -sum(gain * log(share))."""

    features: np.ndarray  # features by candidates
    gains: np.ndarray
    log_counts: np.ndarray  # of the candidates that each stands for
    sizes: np.ndarray  # of the customers

    @property
    def weight(self) -> float:
        return float(self.gains.sum())

    def slopes(self, scores: np.ndarray) -> np.ndarray:
        starts, scores = self.sizes.cumsum() - self.sizes, scores + self.log_counts
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(self.sizes))
        stakes = np.add.reduceat(self.gains, starts) / np.add.reduceat(odds, starts)
        return odds * stakes.repeat(self.sizes) - self.gains


class Outcomes(NamedTuple):
    """Lines that were bought or not. A score is a log-odds less `usual`, and the loss is the log loss."""

    features: np.ndarray  # features by lines
    is_bought: np.ndarray
    usual: float

    @property
    def weight(self) -> float:
        return len(self.is_bought)

    def slopes(self, scores: np.ndarray) -> np.ndarray:
        return expit(scores + self.usual) - self.is_bought


Batch = Choices | Outcomes


class Weights(NamedTuple):
    """score = direct . x + output . relu(hidden x + bias)"""

    direct: np.ndarray
    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray

    def flat(self) -> np.ndarray:
        return np.concatenate([part.ravel() for part in self])

    @classmethod
    def from_flat(cls, values: np.ndarray) -> Self:
        """Views into `values`."""
        inputs = (len(values) - 2 * HIDDEN_UNITS) // (HIDDEN_UNITS + 1)
        direct, hidden, bias, output = np.split(values, [inputs, -2 * HIDDEN_UNITS, -HIDDEN_UNITS])
        return cls(direct, hidden.reshape(HIDDEN_UNITS, inputs), bias, output)

    def scores(self, features: np.ndarray) -> np.ndarray:
        return _forward(self, features)[0]

    def shares(self, features: np.ndarray, is_candidate: np.ndarray) -> np.ndarray:
        """Each candidate's expected share of the customer's gains, from features by customers by candidates."""
        scores = self.scores(features.reshape(len(features), -1)).reshape(is_candidate.shape)
        return softmax(np.where(is_candidate, scores, np.float32(-1e30)), axis=1)


def choices_of(features: np.ndarray, is_candidate: np.ndarray, gains: np.ndarray, rival_share: float) -> list[Choices]:
    """`gains` has a row for each customer. Those with no gain teach nothing, and are left out.

    Of the candidates that were not bought, `rival_share` are drawn, and stand for the rest.
    """
    random = np.random.default_rng(0)
    is_drawn = is_candidate & ((gains > 0) | (random.random(gains.shape) < rival_share))
    batches = []
    for customers in _dealt(np.flatnonzero(gains.any(axis=1)), BATCH_CUSTOMERS):
        rows, places = is_drawn[customers].nonzero()
        cells = customers[rows] * gains.shape[1] + places
        log_counts = np.where(gains.take(cells) > 0, 0, -np.log(rival_share)).astype(np.float32)
        inputs = features.reshape(len(features), -1).take(cells, axis=1)
        batches.append(Choices(inputs, gains.take(cells), log_counts, np.bincount(rows)))
    return batches


def outcomes_of(features: np.ndarray, is_bought: np.ndarray) -> list[Outcomes]:
    """`features` has a row for each line."""
    usual = float(logit(is_bought.mean()))
    batches = _dealt(np.arange(len(is_bought)), BATCH_LINES)
    return [Outcomes(features.take(lines, axis=0).T, is_bought[lines], usual) for lines in batches]


def train(batches: Sequence[Batch], at_once: int, learning_rate: float, weight_decay: float) -> Weights:
    """Minimise the loss with Adam, on `at_once` batches a step."""
    seen = np.hstack([batch.features[:, ::8] for batch in batches])
    centre, scale = seen.mean(axis=1), seen.std(axis=1) + np.float32(0.01)
    step_weight = at_once * sum(batch.weight for batch in batches) / len(batches)
    batches = [batch._replace(features=(batch.features - centre[:, None]) / scale[:, None]) for batch in batches]

    random = np.random.default_rng(0)
    values, mean, square = np.zeros((3, (HIDDEN_UNITS + 1) * len(centre) + 2 * HIDDEN_UNITS), np.float32)
    weights = Weights.from_flat(values)
    weights.hidden[:] = random.standard_normal(weights.hidden.shape) / len(centre) ** 0.5
    order = np.resize(random.permutation(len(batches)), (STEPS, at_once))
    for step, chosen in enumerate(order):
        slope = np.sum([gradient(weights, batches[index]).flat() for index in chosen], axis=0) / step_weight
        slope += weight_decay * values
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        values -= learning_rate * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8)
    hidden = weights.hidden / scale  # so that the weights take features as they come
    return Weights(weights.direct / scale, hidden, weights.bias - hidden @ centre, weights.output)


def gradient(weights: Weights, batch: Batch) -> Weights:
    inputs = batch.features
    scores, activations = _forward(weights, inputs)
    by_score = batch.slopes(scores)
    by_unit = (activations > 0) * by_score
    hidden, bias = weights.output[:, None] * (by_unit @ inputs.T), weights.output * by_unit.sum(axis=1)
    return Weights(inputs @ by_score, hidden, bias, activations @ by_score)


def _dealt(numbers: np.ndarray, most: int) -> list[np.ndarray]:
    """Shuffled, into hands of even size."""
    shuffled = np.random.default_rng(0).permutation(numbers)
    return np.array_split(shuffled, -(-len(numbers) // most)) if len(numbers) else []


def _forward(weights: Weights, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    activations = weights.hidden @ inputs
    activations += weights.bias[:, None]
    np.maximum(activations, 0, out=activations)
    return weights.direct @ inputs + weights.output @ activations, activations
