"""A conditional logit that says which of a cart's candidates is the product that completes it."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy import optimize

from endcap.upsell.matrices import one_blas_thread
from endcap.upsell.shop import Carts
from endcap.upsell.signals import PRODUCT_FACTS, SIGNALS, Signals

FACTORS = (*SIGNALS, "size_level", "sales_level", "one")
SIGNAL_TERMS = [(first, second) for first in range(len(SIGNALS)) for second in range(first, len(FACTORS))]
TERM_NAMES = [
    *(f"{FACTORS[first]} * {FACTORS[second]}".removesuffix(" * one") for first, second in SIGNAL_TERMS),
    *PRODUCT_FACTS,
]
FIRST_FACTORS, SECOND_FACTORS = np.transpose(SIGNAL_TERMS)
STARTING_WEIGHTS = {"together": 1.0, "regression": 0.5, "alike": 0.3, "shoppers": 0.3}
STARTING_SCALES = (0.001, 0.01, 0.1, 0.001)
PULL_TO_START = 10.0  # a shop with few baskets keeps near the starting weights
FEWEST_CARTS = 30
RIVALS = 150  # candidates sampled from each cart while fitting


@dataclass(frozen=True)
class Blend:
    scales: np.ndarray  # a signal enters as ln(1 + signal / scale)
    weights: np.ndarray  # one for each of TERM_NAMES
    cart_count: int  # the carts it was fitted on

    def utility_sql(self) -> str:
        """The weighted signal terms, over columns named for FACTORS. A name that the SQL lacks is then an error."""
        sums: dict[int, list[str]] = defaultdict(list)
        for (first, second), weight in zip(SIGNAL_TERMS, self.weights, strict=False):
            sums[first].append(f"{weight:.17e} * {FACTORS[second]}".removesuffix(" * one"))
        return " + ".join(f"{FACTORS[first]} * ({' + '.join(terms)})" for first, terms in sums.items())


def choose_blend(signals: Signals, carts: Carts) -> Blend:
    """Fit the weights on carts later than anything the signals have seen."""
    start = np.array([STARTING_WEIGHTS.get(name, 0.0) for name in TERM_NAMES])
    random = np.random.default_rng(0)
    examples = []
    found = zip(signals.candidates(carts.contents), carts.hidden, np.diff(carts.contents.indptr), strict=True)
    for (products, values), hidden, size in found:
        if len(products) > 1 and hidden in products:
            rows, chances = _sample(values, int(np.argmax(products == hidden)), random)
            examples.append((values[:, rows], size, signals.product_facts[:, products[rows]], chances))
    if len(examples) < FEWEST_CARTS:
        return Blend(np.array(STARTING_SCALES), start, 0)

    typical = np.mean([values[:, 0] for values, *_ in examples], axis=0, dtype=float)
    scales = np.where(typical > 0, typical / 5, STARTING_SCALES)
    terms = np.hstack([terms_of(values, scales, size, facts) for values, size, facts, _ in examples], dtype=float).T
    offsets = [-np.log(chances) for *_, chances in examples]
    with one_blas_thread():
        return Blend(scales, fit_logit(terms, offsets, start), len(examples))


def fit_logit(terms: np.ndarray, offsets: list[np.ndarray], start: np.ndarray) -> np.ndarray:
    """Penalised maximum likelihood. `offsets` splits the rows into choices, each with the chosen row first."""
    sizes = np.array([len(offset) for offset in offsets])
    firsts, offset = np.cumsum(sizes) - sizes, np.concatenate(offsets)
    terms = terms - np.repeat(terms[firsts], sizes, axis=0)
    # Whitening makes the search take tens of steps, not hundreds.
    curvature = terms.T @ terms / sizes.mean() + PULL_TO_START * np.eye(len(start))
    unwhiten = np.linalg.inv(np.linalg.cholesky(curvature)).T

    def loss(step: np.ndarray) -> tuple[float, np.ndarray]:
        change = unwhiten @ step
        utility = terms @ (start + change) + offset
        peaks = np.maximum.reduceat(utility, firsts)
        odds = np.exp(utility - np.repeat(peaks, sizes))
        totals = np.add.reduceat(odds, firsts)
        slope = (odds / np.repeat(totals, sizes)) @ terms + PULL_TO_START * change
        return (peaks + np.log(totals)).sum() + PULL_TO_START * change @ change / 2, unwhiten.T @ slope

    return start + unwhiten @ optimize.minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B").x


def terms_of(signals: np.ndarray, scales: np.ndarray, cart_size: int, facts: np.ndarray) -> np.ndarray:
    """A row for each of TERM_NAMES and a column for each candidate."""
    factors = np.ones((len(FACTORS), signals.shape[1]), np.float32)
    factors[: len(SIGNALS)] = np.log1p(signals / scales[:, None].astype(np.float32))
    factors[FACTORS.index("size_level")] = np.log1p(cart_size)
    factors[FACTORS.index("sales_level")] = facts[PRODUCT_FACTS.index("sales_level")]
    return np.concatenate([factors[FIRST_FACTORS] * factors[SECOND_FACTORS], facts])


def _sample(signals: np.ndarray, hidden: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The hidden product, then rivals, strong ones most often; and the chance that each had of being drawn."""
    strength = (signals / np.maximum(signals.sum(axis=1, keepdims=True), 1e-30)).sum(axis=0) + 1 / signals.shape[1]
    chances = np.minimum(RIVALS * strength / strength.sum(), 1)
    drawn = np.flatnonzero(random.random(len(chances)) < chances)
    rows = np.r_[hidden, drawn[drawn != hidden]]
    return rows, chances[rows]
