import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score

from endcap.propensity.choice import choose_model, validation_split
from endcap.propensity.evaluation import backtest
from endcap.propensity.examples import split_by_visitor
from endcap.propensity.features import SIGNALS
from endcap.propensity.model import RULE, calibrate, fit_models
from endcap.propensity.recipes import VISITORS
from endcap.propensity.scoring import score_visitors


def carts_matter(rows):
    return -4 + 2 * np.log1p(rows.carts)


def newest(examples):
    return examples[examples.cutoff_at == examples.cutoff_at.max()]


def sample_non_buyers(examples, one_in):
    kept = examples[examples.bought | (np.arange(len(examples)) % one_in == 0)]
    return kept.assign(weight=np.where(kept.bought, 1.0, one_in))


def test_one_percent_of_buyers_and_no_signal_gives_one_percent(make_examples):
    examples = make_examples(lambda rows: logit(0.01), visitors=30_000, windows=1)
    [scores] = score_visitors("blend", sample_non_buyers(examples, 10), [examples[:2000]])
    assert scores.probability.mean() == approx(0.01, abs=0.0015)
    assert scores.probability.max() < 0.02


def test_every_model_finds_the_signal_and_the_level_despite_sampling(make_examples):
    examples, later = make_examples(carts_matter, visitors=4000), make_examples(carts_matter, windows=2, seed=1)
    learned = [name for name in VISITORS.recipes if name not in VISITORS.baselines]
    for name, model in fit_models(sample_non_buyers(examples, 7), learned).items():
        probability = expit(model.score(later))
        assert probability.mean() == approx(later.truth.mean(), rel=0.12), name
        assert roc_auc_score(later.bought, probability) > 0.56, name


def test_probabilities_are_right_where_a_quarter_buy(make_examples):
    examples, later = (make_examples(lambda rows: carts_matter(rows) + 1.6, seed=seed) for seed in (0, 1))
    later["probability"] = expit(fit_models(examples, ["blend"])["blend"].score(later))
    fifths = later.groupby(pd.qcut(later.probability, 5))[["probability", "truth"]].mean()
    assert later.bought.mean() == approx(0.25, abs=0.02)
    assert list(fifths.probability) == approx(list(fifths.truth), abs=0.035)


def test_shuffled_labels_give_an_auc_of_a_half(make_examples):
    examples = make_examples(carts_matter, visitors=3000, windows=2)
    examples["bought"] = np.random.default_rng(0).permutation(examples.bought)
    for scored in backtest("blend", examples, newest(examples), 30):
        assert roc_auc_score(scored.bought, scored.score) == approx(0.5, abs=0.06)


def test_calibration_recovers_a_known_line_and_follows_the_recent_level():
    random = np.random.default_rng(0)
    score, ones = random.normal(3, 2, 50_000), np.ones(50_000)
    is_recent = np.arange(50_000) % 2
    assert calibrate(score, random.random(50_000) < expit(0.5 * score - 3), ones, ones) == approx((0.5, -3), abs=0.06)
    bought = random.random(50_000) < expit(0.5 * score - 3 - is_recent)
    assert calibrate(score, bought, ones, ones * is_recent)[1] == approx(-4, abs=0.15)


def test_the_test_outcomes_change_neither_the_choice_nor_the_test_scores(make_examples):
    examples = make_examples(carts_matter, visitors=700, windows=4)
    flipped = examples.assign(bought=examples.bought ^ (examples.cutoff_at == examples.cutoff_at.max()))
    choices = [choose_model(rows, "auto", 30) for rows in (examples, flipped)]
    scores = [pd.concat(backtest("blend", rows, newest(rows), 30)).score for rows in (examples, flipped)]
    assert len(choices[0]) == 6
    pd.testing.assert_frame_equal(*choices)
    pd.testing.assert_series_equal(*scores)


def test_validation_lies_between_training_and_the_test(make_examples):
    examples = make_examples(carts_matter, visitors=10)
    split = validation_split(examples)
    assert split.train.horizon_ends_at.max() <= split.test.cutoff_at.min()
    assert split.test.horizon_ends_at.max() <= examples.cutoff_at.max()


def test_trees_are_chosen_for_an_interaction_that_a_line_cannot_see(make_examples):
    examples = make_examples(lambda rows: np.where((rows.carts > 0) ^ (rows.views > 0), 2, -3), visitors=1500)
    assert choose_model(examples, "auto", 30).dropna().model.item() in ("boosting", "forest")


def test_a_baseline_that_wins_on_validation_is_served(make_examples, seed):
    """Carts foretell buying in the training windows, and then stop. Plain activity always does."""
    examples = make_examples(
        lambda rows: -3 + rows.actions + np.where(rows.index < 4500, 1.5, -1.5) * (rows.carts - 1), 1500, seed=seed
    )
    assert choose_model(examples, "auto", 30).dropna().model.item() in VISITORS.baselines


@pytest.mark.parametrize(("visitors", "why"), [(0, "no past window"), (20, "asks for 30")])
def test_too_few_buyers_give_the_rule_and_the_reason(make_examples, visitors, why):
    [choice] = choose_model(make_examples(carts_matter, visitors=visitors), "forest", 30).itertuples()
    assert choice.model == RULE
    assert why in choice.reason


def test_a_log_of_one_window_is_tested_on_other_visitors(make_examples):
    examples = make_examples(carts_matter, visitors=900, windows=1)
    scored = next(backtest("blend", examples, examples, 30))
    assert set(scored.split_by) == {"visitor"}
    assert len(scored) == 300


def test_the_split_by_visitor_shares_nobody_and_takes_a_third_of_the_buyers(make_examples):
    split = split_by_visitor(make_examples(carts_matter))
    train, test = (rows[rows.bought].customer_id.nunique() for rows in (split.train, split.test))
    assert not set(split.train.customer_id) & set(split.test.customer_id)
    assert train == approx(2 * test, abs=2)


def test_the_planted_signal_is_the_leading_reason(make_examples):
    examples = make_examples(carts_matter)
    [scores] = score_visitors("blend", examples, [examples[examples.carts >= 3]])
    assert (scores[list(SIGNALS)].idxmax(axis=1) == "cart").mean() > 0.95
