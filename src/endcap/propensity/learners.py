"""The classifiers. Each takes log(1 + feature) and returns a function from such rows to log-odds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import logit
from sklearn.ensemble import ExtraTreesRegressor, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import ThreadpoolController

from endcap.propensity.examples import Flags, Floats

LogOdds = Callable[[Floats], Floats]
Learner = Callable[[Floats, Flags, Floats], LogOdds]

COUNT_BINS = 6
_THREAD_POOLS = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """OpenMP and BLAS threads spin on a busy machine, and make sums depend on the number of cores."""
    with _THREAD_POOLS.limit(limits=1):
        yield


def bin_counts(x: Floats) -> NDArray[np.int64]:
    """Bins that double in width: 0, 1 to 2, 3 to 6, 7 to 14, 15 to 30, and more."""
    return np.digitize(x, np.log(2.0 ** np.arange(1, COUNT_BINS) - 0.5))


def _log_odds(probability: Floats) -> Floats:
    return logit(np.clip(probability, 1e-6, 1 - 1e-6))


def logistic(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """A strong ridge penalty, which spreads the weight over features that say the same thing."""
    scaler = StandardScaler().fit(x)
    model = LogisticRegression(C=0.003, max_iter=300).fit(scaler.transform(x), y, sample_weight=weight)
    slopes = model.coef_[0] / scaler.scale_
    return lambda rows: np.einsum("ij,j->i", rows, slopes) + (model.intercept_[0] - scaler.mean_ @ slopes)


def forest(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """Extremely randomised trees with large leaves, each grown on a bounded draw of the rows."""
    model = ExtraTreesRegressor(
        30, min_samples_leaf=10, max_features=0.2, bootstrap=True, max_samples=min(len(y), 8000), random_state=0
    )
    model.fit(x, y, sample_weight=weight)

    def log_odds(rows: Floats) -> Floats:
        narrow = np.ascontiguousarray(rows, np.float32)  # asking each tree skips checks that cost more than the trees
        share = sum(tree.predict(narrow, check_input=False) for tree in model.estimators_) / len(model.estimators_)
        return logit((share + 0.002) / 1.004)  # pulled in from 0 and 1

    return log_odds


def boosting(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """Shallow boosted trees."""

    def coarse(rows: Floats) -> Floats:
        return np.round(16 * np.sqrt(rows))  # with few distinct values, scikit-learn skips its slow weighted binning

    model = HistGradientBoostingClassifier(
        learning_rate=0.12,
        max_iter=50,
        max_depth=4,
        min_samples_leaf=50,
        l2_regularization=20,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    )
    model.fit(coarse(x), y, sample_weight=weight)
    return lambda rows: model.decision_function(coarse(rows))


def _bayes_log_odds(model: GaussianNB | CategoricalNB, rows: ArrayLike) -> Floats:
    joint = model.predict_joint_log_proba(rows)
    return joint[:, 1] - joint[:, 0]


def naive_bayes(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """WEKA's NaiveBayes: a normal curve for each raw count."""
    model = GaussianNB().fit(np.expm1(x), y, sample_weight=weight)
    model.var_ = np.maximum(model.var_, 1 / 36)  # WEKA's floor: a sixth of the step between values, squared
    return lambda rows: _bayes_log_odds(model, np.expm1(rows))


def bayes_net(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """WEKA's default BayesNet gives a feature one parent, the class: naive Bayes on binned counts."""
    model = CategoricalNB(alpha=0.5, min_categories=COUNT_BINS).fit(bin_counts(x), y, sample_weight=weight)
    return lambda rows: _bayes_log_odds(model, bin_counts(rows))


def random_forest(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """WEKA's RandomForest of the time: ten unpruned trees, trying log2 of the features at a split."""
    model = RandomForestClassifier(10, criterion="entropy", max_features="log2", random_state=0)
    model.fit(x, y, sample_weight=weight)
    return lambda rows: _log_odds(model.predict_proba(rows)[:, 1])


def pruned_tree(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """Nearest to WEKA's REPTree: grown on two thirds of the rows, to the size that does best on the rest."""
    held = np.zeros(len(y), bool)
    for outcome in (False, True):
        held[np.flatnonzero(y == outcome)[2::3]] = True

    def grow(leaves: int) -> LogOdds:
        tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=leaves, min_samples_leaf=2, random_state=0)
        tree.fit(x[~held], y[~held], sample_weight=weight[~held])
        return lambda rows: _log_odds(tree.predict_proba(rows)[:, 1])

    trees = [grow(leaves) for leaves in (2, 4, 8, 16, 32, 64)]
    return min(trees, key=lambda tree: weight[held] @ log_losses(y[held], tree(x[held])))


def as_given(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    """For a baseline: the one feature is the score, which calibration then scales."""
    return lambda rows: rows[:, 0]


def reversed_order(x: Floats, y: Flags, weight: Floats) -> LogOdds:
    return lambda rows: -rows[:, 0]


def log_losses(bought: Flags, log_odds: Floats) -> Floats:
    return np.logaddexp(0, np.where(bought, -log_odds, log_odds))


THESIS_LEARNERS: dict[str, Learner] = {
    "thesis_naive_bayes": naive_bayes,
    "thesis_bayes_net": bayes_net,
    "thesis_forest": random_forest,
    "thesis_tree": pruned_tree,
}
