"""Describe the branches of a finished tree by product attributes. Attributes play no part in growing it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from endcap.decision_tree.tree import Tree

FEWEST_SHUFFLES = 399
SHUFFLES_AN_ATTRIBUTE = 40  # so that a p-value can be small enough for the number tested
SIGNIFICANCE = 0.05
MIN_SCORE = 0.25
MIN_POOLED_SCORE = 0.5
MIN_SIDE_SHARE = 0.05

Attributes = dict[str, np.ndarray]  # each attribute's value for each leaf


@dataclass
class Fit:
    """How well one attribute tells a branch's sides apart, and how well it does with the sides shuffled."""

    attribute: str
    score: float
    shuffled: np.ndarray

    @property
    def p_value(self) -> float:
        return float((1 + np.sum(self.shuffled >= self.score - 1e-9)) / (1 + len(self.shuffled)))


@dataclass
class Branch:
    step: int
    left: np.ndarray
    right: np.ndarray
    fits: list[Fit]  # best first
    is_explained: bool = False


def explain(tree: Tree, cluster_count: int, attributes: Attributes) -> list[Branch]:
    """The main branches, from the root down: those between clusters, and those with two sizeable sides."""
    rng = np.random.default_rng(0)
    codes = {name: np.unique(values, return_inverse=True)[1] for name, values in sorted(attributes.items())}
    branches = []
    for step in reversed(range(tree.item_count - 1)):
        sides = tree.merges[step, :2].astype(int)
        is_sizeable = tree.sizes[sides].min() >= max(2, MIN_SIDE_SHARE * tree.item_count)
        if is_sizeable or step >= tree.item_count - cluster_count:
            left, right = (tree.leaves(side) for side in sides)
            branches.append(Branch(step, left, right, _fits(left, right, codes, rng)))

    for branch in branches:
        if branch.fits:
            best = branch.fits[0]
            branch.is_explained = best.score >= MIN_SCORE and best.p_value * len(branch.fits) <= SIGNIFICANCE
    _pool_small_branches([branch for branch in branches if branch.fits and not branch.is_explained])
    return branches


def typical_values(values: np.ndarray, side: np.ndarray, other_side: np.ndarray, shown: int = 3) -> str:
    """The commonest values on one side, of those that are commoner there than on the other."""
    here, there = Counter(values[side]), Counter(values[other_side])
    typical = [value for value in here if here[value] * len(other_side) > there[value] * len(side)]
    typical.sort(key=lambda value: (-here[value], value))
    return ", ".join(typical[:shown]) + (f" and {len(typical) - shown} more" if len(typical) > shown else "")


def _fits(left: np.ndarray, right: np.ndarray, codes: Attributes, rng: np.random.Generator) -> list[Fit]:
    """Score each attribute by the adjusted R squared of side on value: 1 is a clean split, 0 the mean of shuffles."""
    items = np.concatenate([left, right])
    size = len(items)
    is_left = np.arange(size) < len(left)
    side = (is_left - is_left.mean()) / is_left.std()
    shuffles = rng.permuted(np.tile(side, (max(FEWEST_SHUFFLES, SHUFFLES_AN_ATTRIBUTE * len(codes)), 1)), axis=1)
    fits = []
    for name, code in codes.items():
        _, value, counts = np.unique(code[items], return_inverse=True, return_counts=True)
        if 1 < len(counts) < size:
            sums = np.vstack([np.bincount(value, side), np.add.reduceat(shuffles, counts.cumsum() - counts, axis=1)])
            scores = 1 - (1 - sums**2 @ (1 / counts) / size) * (size - 1) / (size - len(counts))
            fits.append(Fit(name, round(float(scores[0]), 9), scores[1:]))
    return sorted(fits, key=lambda fit: (-fit.score, fit.p_value))


def _pool_small_branches(branches: list[Branch]) -> None:
    """A clean split of four items can be luck, but the same one in branch after branch cannot: test them together."""
    names = {fit.attribute for branch in branches for fit in branch.fits}
    for name in names:
        fits = [fit for branch in branches for fit in branch.fits if fit.attribute == name]
        pooled = Fit(name, sum(fit.score for fit in fits), np.sum([fit.shuffled for fit in fits], axis=0))
        if pooled.p_value * len(names) <= SIGNIFICANCE:
            for branch in branches:
                best = branch.fits[0]
                branch.is_explained |= best.attribute == name and best.score >= MIN_POOLED_SCORE
