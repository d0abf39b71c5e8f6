"""Intervals across periods, on panels in which the same customers keep browsing and keep buying."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from pytest import approx
from scipy import sparse
from scipy.special import expit, ndtr

from endcap.browse_effect import evidence, mantel_haenszel, recurrence
from endcap.browse_effect.recurrence import NEITHER, Members, Panel
from endcap.browse_effect.strata import CELLS, Strata
from endcap.browse_effect.summary import summary_columns

ESTIMATORS = [mantel_haenszel.odds_ratio, mantel_haenszel.risk_ratio, mantel_haenszel.risk_difference]


def tabulate(group, had_bought, browsed, bought):
    """`group` is customers by periods, and the rest have a third axis of brands. Each brand is one analysis."""
    customers, periods, brands = browsed.shape
    peer_group = group * periods + np.arange(periods)
    group_count = peer_group.max() + 1
    shape = (brands, group_count, 2)
    stratum = np.ravel_multi_index((np.arange(brands), peer_group[..., None], had_bought.astype(int)), shape)
    cell = 2 * ~browsed + ~bought
    brand_of, group_of, had_bought_of = np.indices(shape).reshape(3, -1)
    strata = Strata.pooled(np.bincount((4 * stratum + cell).ravel(), minlength=4 * len(brand_of)), brand_of, brands)
    members = sparse.csr_array((np.ones(group.size), (np.arange(customers).repeat(periods), peer_group.ravel())))
    touched = had_bought | (cell != NEITHER)
    panel = Panel(
        Members(members), group_of, brand_of, had_bought_of == 1, touched.nonzero()[0], stratum[touched], cell[touched]
    )
    return strata, panel, stratum, cell


def habitual_shop(seed, group_count, odds_ratio, customers=400, periods=6, brands=500):
    """Habits persist through correlated draws, which leaves the odds ratio within each stratum as planted."""
    rng = np.random.default_rng(seed)

    def draws():
        habit, chance = rng.normal(size=(customers, 1, brands)), rng.normal(size=(customers, periods, brands))
        return ndtr(np.sqrt(0.7) * habit + np.sqrt(0.3) * chance)

    group = rng.integers(group_count, size=(customers, 1)).repeat(periods, axis=1)
    level = (group / group_count)[..., None]
    browsed = draws() < 0.2 + 0.2 * level
    bought = draws() < expit(-2 + level + np.log(odds_ratio) * browsed)
    return tabulate(group, np.zeros_like(browsed), browsed, bought)[:2]


def coverage(estimate, truth):
    _, low, high = estimate.with_interval(0.95)
    return np.mean((low < truth) & (truth < high))


@pytest.mark.parametrize("group_count", [3, 60], ids=["large", "sparse"])
def test_intervals_across_periods_cover_the_planted_odds_ratio(group_count):
    strata, panel = habitual_shop(0, group_count, odds_ratio=2, brands=1500)
    usual = mantel_haenszel.odds_ratio(strata)
    assert coverage(usual, 2) < 0.9
    assert 0.93 <= coverage(recurrence.widen_estimate(usual, strata, panel), 2) <= 0.97


def test_with_no_effect_every_interval_and_the_test_hold_their_level():
    strata, panel = habitual_shop(1, 3, odds_ratio=1, brands=1500)
    for estimator, truth in zip(ESTIMATORS, [1, 1, 0], strict=True):
        assert 0.93 <= coverage(recurrence.widen_estimate(estimator(strata), strata, panel), truth) <= 0.97
    test = recurrence.widen_test(evidence.cochran_mantel_haenszel(strata), strata, panel)
    assert 0.03 <= np.mean(test.p_value < 0.05) <= 0.07


def test_the_sparse_covariance_matches_a_sum_over_every_customer_and_period():
    rng = np.random.default_rng(2)
    had_bought, browsed, bought = rng.random((3, 60, 4, 5)) < 0.3
    strata, panel, stratum, cell = tabulate(rng.integers(3, size=(60, 4)), had_bought, browsed, bought)
    influence = rng.random(strata.cells.shape)
    each = influence[cell, stratum]
    assert panel.covariance(strata, influence) == approx((each.sum(axis=1) ** 2 - (each**2).sum(axis=1)).sum(axis=0))


def test_a_sample_of_the_customers_gives_about_the_same_variance():
    strata, panel = habitual_shop(4, 3, odds_ratio=2, customers=20_000, brands=5)
    is_drawn = panel.touch_customer < 5000
    touches = {name: getattr(panel, name)[is_drawn] for name in ("touch_customer", "touch_stratum", "touch_cell")}
    sampled = replace(panel, members=Members(panel.members.matrix[:5000], one_customer_in=4), **touches)
    usual = mantel_haenszel.odds_ratio(strata)
    whole, part = (recurrence.widen_estimate(usual, strata, each).variance for each in (panel, sampled))
    assert (whole > 1.5 * usual.variance).all()
    assert part == approx(whole, rel=0.1)


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_repeating_a_period_adds_no_certainty(estimator):
    browsed, bought = np.random.default_rng(3).random((2, 5000, 1, 1)) < 0.2
    bought[:300] = browsed[:300]
    variances = []
    for copies in (1, 6):
        cells = (values.repeat(copies, axis=1) for values in (np.zeros_like(bought), browsed, bought))
        strata, panel, *_ = tabulate(np.zeros((5000, copies), int), *cells)
        variances.append(recurrence.widen_estimate(estimator(strata), strata, panel).variance)
        if copies == 1:
            assert variances[0] == approx(estimator(strata).variance)
    assert variances[1] == approx(variances[0], rel=1e-3)


def test_a_link_that_rests_on_too_few_buyers_is_no_discovery():
    browsed, bought = np.zeros((2, 2000, 1, 2), bool)
    browsed[:20], bought[-2:] = True, True
    bought[:4, 0, 0], bought[:5, 0, 1] = True, True
    strata, panel, *_ = tabulate(np.zeros((2000, 1), int), np.zeros_like(bought), browsed, bought)
    rows = pa.table({"brand": ["four buyers", "five"], **dict(zip(CELLS, strata.collapsed().cells, strict=True))})
    columns = summary_columns(rows, strata, panel, confidence=0.95, min_buyers=5)
    assert (columns["p_value"] < 1e-6).all()
    assert columns["trusted_p_value"] == approx([1, 0], abs=1e-6)
