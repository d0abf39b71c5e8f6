import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import ndcg_score

from endcap.intervals import wilson_interval
from endcap.upsell.measures import measure


@pytest.fixture(scope="module")
def evaluated(build):
    """Builds the evaluation on baskets spread evenly over the days."""

    def evaluated(baskets, days, **settings):
        moments = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(len(baskets)) * days // len(baskets), "D")
        lines = pd.DataFrame({"product_id": baskets, "purchased_at": moments}).explode("product_id")
        inputs = {"transactions": lines.assign(basket_id=lines.index)}
        return build("+endcap__upsell_evaluation +endcap__upsell_choices", inputs, **settings)

    return evaluated


def hit_rates(db, name="hit_rate_at_1"):
    rows = db.table("endcap__upsell_evaluation").df()
    return rows[rows.measure == name].set_index(["scorer", "training_age_days"]).value


def couples(count, shift):
    """Baskets in which product i always comes with product 20 + (i + shift) % 20."""
    return [[i % 20, 20 + (i + shift) % 20] for i in range(count)]


def test_measures_by_hand_and_against_scipy_and_scikit_learn():
    hidden = np.array([0, 2, 9, 15])
    results = measure(np.tile(np.arange(10), (4, 1)), hidden, shelf_size=20)
    assert [results[f"hit_rate_at_{k}"][0] for k in (1, 3, 10)] == [0.25, 0.5, 0.75]
    assert results["hit_rate_at_10"][1:] == approx(tuple(stats.binomtest(3, 4).proportion_ci(method="wilson")))
    assert results["mrr_at_10"][0] == approx((1 + 1 / 3 + 1 / 10) / 4)
    assert results["ndcg_at_10"][0] == approx(ndcg_score(np.eye(20)[hidden], np.tile(-np.arange(20), (4, 1)), k=10))
    assert results["coverage_at_10"] == (0.5, 0.5, 0.5)


def test_the_interval_of_a_graded_measure_covers_the_truth_19_times_in_20(monkeypatch):
    monkeypatch.setattr("endcap.upsell.measures.RESAMPLES", 2)
    rng, offers = np.random.default_rng(0), np.tile(np.arange(10), (200, 1))
    truth = (1 / np.arange(1, 11)).sum() / 30
    intervals = [measure(offers, rng.integers(30, size=200), 30)["mrr_at_10"] for _ in range(600)]
    assert np.mean([low <= truth <= high for _, low, high in intervals]) == approx(0.95, abs=0.025)


def test_each_test_cart_is_one_basket_less_one_product(make_shop, random_baskets):
    carts = make_shop(random_baskets, 30, periods=2).carts(0, 1000)
    whole = [
        sorted([*np.flatnonzero(cart), hidden])
        for cart, hidden in zip(carts.contents.toarray(), carts.hidden, strict=True)
    ]
    assert sorted(whole) == sorted(sorted(basket) for basket in random_baskets[200:] if len(basket) > 1)


def test_a_line_counts_until_the_period_in_which_it_is_returned(make_shop):
    shop = make_shop([[0, 1], [2], [2]], 3, periods=3)
    shop.lines.loc[1, "cancelled_period"] = 1
    assert [shop.history(period).basket_counts[1] for period in (2, 1, 0)] == [1, 0, 0]


def test_nothing_learns_from_the_test_period(evaluated):
    steady, changed = (evaluated(couples(700, 0) + couples(100, shift), days=112) for shift in (0, 7))
    assert steady.table("endcap__upsell_choices").fetchall() == changed.table("endcap__upsell_choices").fetchall()
    assert hit_rates(steady)["blend", 0] == hit_rates(steady)["weighted_sum", 0] == 1
    assert hit_rates(changed)["blend", 0] == hit_rates(changed)["weighted_sum", 0] == 0


def test_accuracy_falls_when_the_training_data_predates_a_change_of_taste(evaluated):
    rates = hit_rates(evaluated(couples(400, 0) + couples(800, 7), days=168, score_variants=True))
    assert (rates["blend", 0], rates["blend", 112]) == (1, 0)


def test_on_random_baskets_no_scorer_beats_chance(evaluated):
    rng = np.random.default_rng(0)
    db = evaluated([rng.choice(101, 2, replace=False).tolist() for _ in range(4000)], days=112)
    rates = hit_rates(db, "hit_rate_at_10")
    assert rates.drop("complements").tolist() == approx([0.1] * 3, abs=0.04)
    assert rates["complements", 0] < 0.01  # no cart makes anything likelier, so it offers nothing


@pytest.mark.parametrize(("hits", "size"), [(0, 7), (3, 7), (7, 7), (1, 10**9)])
def test_wilsons_interval_matches_scipy(hits, size):
    expected = stats.binomtest(hits, size).proportion_ci(method="wilson")
    assert wilson_interval(hits / size, size) == approx(tuple(expected), rel=1e-6, abs=0)
