from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn import metrics

from endcap.propensity.drift import stability_index
from endcap.propensity.evaluation import evaluate
from endcap.propensity.measures import decision_measures, ranking_measures
from endcap.propensity.subset_selection import best_first, merit, select_subset, symmetrical_uncertainty


@pytest.mark.parametrize("seed", range(10))
def test_measures_match_scikit_learn_with_ties_and_weights(seed):
    random = np.random.default_rng(seed)
    score, bought, weight = random.integers(0, 3 + 10 * seed, 200), random.random(200) < 0.2, random.random(200) * 9
    chosen = score > np.median(score)
    found = ranking_measures(score, bought, weight) | decision_measures(chosen, bought, weight)
    for name, (measure, predicted) in {
        "average_precision": (metrics.average_precision_score, score),
        "roc_auc": (metrics.roc_auc_score, score),
        "precision": (metrics.precision_score, chosen),
        "recall": (metrics.recall_score, chosen),
        "f_measure": (metrics.f1_score, chosen),
        "mcc": (metrics.matthews_corrcoef, chosen),
    }.items():
        assert found[name] == approx(measure(bought, predicted, sample_weight=weight))


def test_the_thesis_best_confusion_matrix_has_a_precision_of_under_three_percent():
    chosen, bought = np.array([0, 1, 0, 1], bool), np.array([0, 0, 1, 1], bool)
    found = decision_measures(chosen, bought, np.array([369_215, 12_133, 683, 342.0]))  # section 5.2.7.2
    published = {"precision": 0.027, "recall": 0.334, "f_measure": 0.051, "mcc": 0.088}
    assert {name: found[name] for name in published} == approx(published, abs=0.0005)


def test_auc_intervals_cover_the_true_value():
    random, bought, covered = np.random.default_rng(0), np.arange(300) < 60, []
    for _ in range(100):
        rows = {"model": "most_active", "score": random.normal(bought), "bought": bought, "visitor": range(300)}
        [row] = evaluate(pd.DataFrame(rows).assign(weight=1.0)).itertuples()
        covered.append(row.roc_auc_low < norm.cdf(0.5**0.5) < row.roc_auc_high)
    assert 0.88 <= np.mean(covered) < 1


def test_the_stability_index_ignores_chance_and_sees_a_shift():
    random = np.random.default_rng(0)
    past, weight = random.normal(size=20_000), np.ones(20_000)
    assert stability_index(past, weight, random.normal(size=60)) < 0.15
    # For normal curves the index tends to the squared shift.
    assert stability_index(past, weight, random.normal(0.7, size=20_000)) == approx(0.49, abs=0.04)
    assert stability_index(np.zeros(500), np.ones(500), np.ones(500)) > 1


def test_symmetrical_uncertainty_is_normalised_mutual_information():
    bins = np.random.default_rng(0).integers(0, 3, (200, 3)).cumsum(axis=1)
    expected = [[metrics.normalized_mutual_info_score(a, b) for a in bins.T] for b in bins.T]
    assert symmetrical_uncertainty(bins, np.ones(200)) == approx(np.array(expected))


def test_selection_keeps_the_causes_and_drops_a_copy_and_noise():
    random = np.random.default_rng(0)
    a, b, noise = random.integers(0, 2, (3, 5000))
    outcome = random.random(5000) < 0.05 + 0.4 * (a + b)
    assert select_subset(np.column_stack([a, noise, b, a]), outcome, np.ones(5000)) == (0, 2)


@pytest.mark.parametrize("seed", range(5))
def test_a_patient_search_finds_the_best_subset(seed):
    random = np.random.default_rng(seed)
    relevance, redundancy = random.random(6), np.abs(np.corrcoef(random.random((6, 5))))
    subsets = [subset for size in range(1, 7) for subset in combinations(range(6), size)]
    assert best_first(relevance, redundancy, 64) == max(subsets, key=lambda s: merit(s, relevance, redundancy))
