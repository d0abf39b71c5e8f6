"""The numerical parts, each against an independent answer."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, sparse, stats
from scipy.spatial import distance
from scipy.special import log_softmax
from sklearn.linear_model import Ridge
from sklearn.metrics import ndcg_score, roc_auc_score

from endcap.ease import ease
from endcap.next_purchase.backtest import choose
from endcap.next_purchase.metrics import measures
from endcap.next_purchase.network import Choices, Outcomes, Weights, choices_of, gradient, outcomes_of, train
from endcap.next_purchase.published import similarities
from endcap.next_purchase.ranking import Ranking, Reason
from endcap.top import best_columns, best_entries


def test_five_hits_at_five_with_seven_true_items_is_a_perfect_list():
    hits = np.ones((1, 5), bool)
    found = measures(hits, hits, wanted=np.array([7]), unwanted=np.array([20]), k=5)
    assert (found["ndcg"][0], found["precision"][0], found["recall"][0]) == approx((1, 1, 5 / 7))


@pytest.mark.parametrize("seed", range(10))
def test_ndcg_and_auc_match_scikit_learn(seed):
    random = np.random.default_rng(seed)
    is_wanted, listed = random.permutation(40) < random.integers(1, 15), random.integers(10, 30)
    scores = np.maximum(listed - np.arange(40), 0)
    found = measures(is_wanted[None, :listed], scores[None, :listed] > 0, is_wanted.sum()[None], (~is_wanted).sum(), 10)
    assert found["ndcg"][0] == approx(ndcg_score([is_wanted], [scores], k=10))
    assert found["auc"][0] == approx(roc_auc_score(is_wanted, scores))


@pytest.mark.parametrize("count", [1, 7, 60, 200])
def test_the_best_columns_are_those_of_a_stable_sort(count):
    scores = np.random.default_rng(count).choice([-np.inf, 0, 1, 2, 3, 4], (50, 90), p=[0.8, *[0.04] * 5])
    assert np.array_equal(best_columns(scores, count), np.argsort(-scores, axis=1, kind="stable")[:, :count])


def test_best_entries_keeps_the_largest_of_each_row():
    matrix = sparse.csr_array([[3, 0, 5, 4], [0, 0, 0, 0], [1, 1, 1, 0]])
    assert best_entries(matrix, 2).toarray().tolist() == [[0, 0, 5, 4], [0, 0, 0, 0], [1, 1, 0, 0]]


def test_a_short_list_is_filled_up_without_repeats():
    own = Ranking.of(np.array([[4, 0, 2]]), np.array([[0.0, -np.inf, 3]]), Reason.BOUGHT_BEFORE)
    reserve = Ranking.of(np.array([[2, 0, 9, 7]]), np.array([[9.0, 8, 7, 6]]), Reason.BEST_SELLER)
    filled = own.filled_from(lambda: reserve, 4)
    assert (filled.items.tolist(), filled.scores.tolist()) == ([[2, 4, 0, 9]], [[3, 0, 0, 0]])


def test_ease_is_a_ridge_regression_of_each_product_on_the_others():
    bought = (np.random.default_rng(0).random((60, 8)) < 0.3).astype(float)
    ridge = Ridge(8, fit_intercept=False).fit(bought[:, 1:], bought[:, 0])
    assert ease(bought.T @ bought, 8)[:, 0] == approx([0, *ridge.coef_], abs=1e-7)


def test_the_three_similarities_match_scipy():
    left, right = np.random.default_rng(0).poisson(3, (2, 1, 9)).astype(float)
    assert similarities("cosine", left, right).item() == approx(1 - distance.cosine(left[0], right[0]))
    assert similarities("pearson", left, right).item() == approx(stats.pearsonr(left[0], right[0]).statistic)
    assert similarities("euclidean", left, right).item() == approx(1 / (1 + distance.euclidean(left[0], right[0])))


@pytest.mark.parametrize("task", ["choices", "outcomes"])
def test_the_gradient_matches_finite_differences(task):
    random = np.random.default_rng(0)
    inputs, sizes = random.normal(size=(3, 16)), np.array([5, 4, 2, 5])
    gains, log_counts, is_bought = random.random(16), random.random(16), random.random(16) < 0.4
    batch = Choices(inputs, gains, log_counts, sizes) if task == "choices" else Outcomes(inputs, is_bought, -1)

    def unpacked(flat):
        return Weights(flat[:3], flat[3:9].reshape(2, 3), flat[9:11], flat[11:])

    def loss(flat):
        direct, hidden, bias, output = unpacked(flat)
        scores = direct @ inputs + output @ np.maximum(hidden @ inputs + bias[:, None], 0)
        if task == "outcomes":
            return np.logaddexp(0, np.where(is_bought, 1 - scores, scores - 1)).sum()
        return -gains @ np.concatenate([log_softmax(own) for own in np.split(scores + log_counts, sizes.cumsum()[:-1])])

    flat = random.normal(size=13)
    assert gradient(unpacked(flat), batch).flat() == approx(optimize.approx_fprime(flat, loss), abs=1e-5)


def test_the_network_learns_a_rule_that_no_weighted_sum_can():
    features = np.random.default_rng(0).normal(5, 3, (2, 1500, 8)).astype(np.float32)
    wanted = np.abs(features[0] - 5).argmin(axis=1)
    is_candidate, gains = np.ones((1500, 8), bool), np.eye(8, dtype=np.float32)[wanted]
    network = train(choices_of(features[:, :1000], is_candidate[:1000], gains[:1000], 1), 1, 0.02, 0.003)
    shares = network.shares(features[:, 1000:], is_candidate[1000:])
    assert (shares.argmax(axis=1) == wanted[1000:]).mean() > 0.7


def test_the_network_finds_planted_log_odds(seed):
    random = np.random.default_rng(seed)
    features = random.normal(size=(20_000, 3)).astype(np.float32)
    planted = 1 - 2 * np.abs(features[:, 0]) + features[:, 1]
    batches = outcomes_of(features, random.logistic(size=len(planted)) < planted)
    found = train(batches, 1, 0.04, 0.0001).scores(features.T) + batches[0].usual
    assert np.abs(found - planted).mean() < 0.2


def test_drawn_rivals_stand_for_all_the_candidates(seed):
    random = np.random.default_rng(seed + 1)  # the draw itself is seeded with 0
    is_candidate = random.random((500, 60)) < 0.7
    gains = (is_candidate & (random.random((500, 60)) < 0.03)).astype(np.float32)
    batches = choices_of(gains[None], is_candidate, gains, 0.4)
    assert all((batch.features[0] == batch.gains).all() for batch in batches)
    assert sum(batch.weight for batch in batches) == gains.sum()
    stood_for = sum(np.exp(batch.log_counts).sum() for batch in batches)
    assert stood_for == approx(is_candidate[gains.any(axis=1)].sum(), rel=0.03)


def test_the_preferred_model_gives_way_to_a_clear_winner_but_not_to_luck():
    own, noise = np.random.default_rng(0).random((2, 400))
    noise -= noise.mean()
    assert choose({"blend": own, "popular": own + noise + 0.01}) == "blend"
    assert choose({"blend": own, "popular": own + noise + 0.1}) == "popular"
