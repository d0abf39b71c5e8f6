"""A small network that ranks each customer's candidates against one another.

scikit-learn's models score rows one at a time, and spend their capacity on how much each customer buys.
A softmax over the customer's candidates takes that away (ListNet: Cao and others, 2007).
LightGBM's rankers do so too, but on these features they are less accurate and take several times as long to fit.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

HIDDEN_UNITS = 16
STEPS = 400
LEARNING_RATE = 0.02
WEIGHT_DECAY = 0.003


class Examples(NamedTuple):
    features: np.ndarray  # features by customers by candidates
    is_candidate: np.ndarray  # customers by candidates
    gains: np.ndarray  # customers by candidates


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

    def shares(self, features: np.ndarray, is_candidate: np.ndarray) -> np.ndarray:
        """Each candidate's expected share of the customer's gains."""
        return _forward(self, features.reshape(len(features), -1), is_candidate)[0]


def train(parts: list[Examples], batch_size: int) -> Weights:
    """Minimise the cross-entropy of the shares with Adam. Customers with no gain teach nothing, and are left out."""
    teachers = [np.flatnonzero(part.gains.any(axis=1)) for part in parts]
    some = [(part, rows[::8]) for part, rows in zip(parts, teachers, strict=True)]
    seen = np.hstack([part.features[:, rows][:, part.is_candidate[rows]] for part, rows in some])
    centre, scale = seen.mean(axis=1), seen.std(axis=1) + np.float32(0.01)
    mean_gain = sum(float(part.gains.sum()) for part in parts) / sum(map(len, teachers))

    random = np.random.default_rng(0)
    values, mean, square = np.zeros((3, (HIDDEN_UNITS + 1) * len(centre) + 2 * HIDDEN_UNITS), np.float32)
    weights = Weights.from_flat(values)
    weights.hidden[:] = random.standard_normal(weights.hidden.shape) / len(centre) ** 0.5
    sizes = np.array([len(rows) for rows in teachers])
    for step, index in enumerate(random.choice(len(parts), STEPS, p=sizes / sizes.sum())):
        part, batch = parts[index], random.choice(teachers[index], batch_size)
        inputs = part.features.take(batch, axis=1).reshape(len(centre), -1)
        inputs -= centre[:, None]
        inputs *= 1 / scale[:, None]
        slope = gradient(weights, inputs, part.is_candidate[batch], part.gains[batch] / mean_gain).flat()
        slope += WEIGHT_DECAY * values
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        values -= LEARNING_RATE * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8)
    hidden = weights.hidden / scale  # so that the weights take features as they come
    return Weights(weights.direct / scale, hidden, weights.bias - hidden @ centre, weights.output)


def gradient(weights: Weights, inputs: np.ndarray, is_candidate: np.ndarray, gains: np.ndarray) -> Weights:
    """Of the mean, over customers, of -sum(gain * log(share))."""
    shares, activations = _forward(weights, inputs, is_candidate)
    by_score = (shares * gains.sum(axis=1, keepdims=True) - gains).ravel() / len(gains)
    by_unit = (activations > 0) * by_score
    hidden, bias = weights.output[:, None] * (by_unit @ inputs.T), weights.output * by_unit.sum(axis=1)
    return Weights(inputs @ by_score, hidden, bias, activations @ by_score)


def _forward(weights: Weights, inputs: np.ndarray, is_candidate: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    activations = weights.hidden @ inputs
    activations += weights.bias[:, None]
    np.maximum(activations, 0, out=activations)
    scores = (weights.direct @ inputs + weights.output @ activations).reshape(is_candidate.shape)
    return softmax(np.where(is_candidate, scores, np.float32(-1e30)), axis=1), activations
