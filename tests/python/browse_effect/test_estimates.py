"""Random tables, against statsmodels and SciPy where those have an answer."""

import numpy as np
import pytest
from pytest import approx
from statsmodels.stats.contingency_tables import StratifiedTable, Table2x2
from statsmodels.stats.meta_analysis import combine_effects

from endcap.browse_effect import mantel_haenszel
from endcap.browse_effect.estimates import effect_columns, stratum_columns
from endcap.browse_effect.evidence import cochran_q_p_values
from endcap.browse_effect.strata import Strata

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def as_strata(tables):
    """From analyses by strata by cells."""
    count, strata_each, _ = tables.shape
    return Strata.pooled(tables, np.repeat(np.arange(count), strata_each), count)


def test_pooled_figures_match_statsmodels():
    tables = np.random.default_rng(0).integers(1, [50, 500, 500, 50_000], (50, 4, 4))
    ours = effect_columns(as_strata(tables), 0.95)
    for i, strata in enumerate(tables):
        peer = StratifiedTable(list(strata.reshape(-1, 2, 2)))
        expected = {
            "odds_ratio": peer.oddsratio_pooled,
            "ci_low": peer.oddsratio_pooled_confint()[0],
            "ci_high": peer.oddsratio_pooled_confint()[1],
            "risk_ratio": peer.riskratio_pooled,
            "cmh_statistic": peer.test_null_odds().statistic,
            "breslow_day_statistic": peer.test_equal_odds().statistic,
            "tarone_statistic": peer.test_equal_odds(adjust=True).statistic,
            "homogeneity_p_value": peer.test_equal_odds(adjust=True).pvalue,
        }
        assert {name: ours[name][i] for name in expected} == approx(expected)


def test_single_tables_match_statsmodels():
    tables = np.random.default_rng(1).integers(1, 500, (50, 4))
    ours = stratum_columns(Strata.separate(tables), 0.9)
    for i, table in enumerate(tables):
        peer = Table2x2(table.reshape(2, 2))
        assert (ours["ci_low"][i], ours["ci_high"][i]) == approx(peer.oddsratio_confint(0.1))
        assert (ours["risk_ratio_ci_low"][i], ours["risk_ratio_ci_high"][i]) == approx(peer.riskratio_confint(0.1))


@pytest.mark.parametrize("columns_of", [stratum_columns, effect_columns])
def test_sparse_and_huge_tables_give_a_finite_interval_or_a_reason(columns_of):
    rng = np.random.default_rng(2)
    tables = rng.choice([0, 0, 0, 1, 2, 10**7], (20_000, 1 if columns_of is stratum_columns else 3, 4))
    columns = columns_of(as_strata(tables), 0.95)
    has_reason = columns.pop("reason").is_valid().to_numpy(zero_copy_only=False)
    assert not any(np.isinf(values).any() for values in columns.values())
    assert (np.isnan(columns["ci_low"]) == has_reason).all()
    assert 0.1 < has_reason.mean() < 0.99


def test_swapping_browsers_and_others_inverts_the_ratios():
    tables = np.random.default_rng(3).poisson(1, (200, 30, 4))
    straight, swapped = (effect_columns(as_strata(t), 0.95) for t in (tables, tables[..., [2, 3, 0, 1]]))
    assert straight["ci_low"] == approx(1 / swapped["ci_high"])
    assert straight["risk_ratio_ci_low"] == approx(1 / swapped["risk_ratio_ci_high"])
    assert straight["risk_difference_ci_low"] == approx(-swapped["risk_difference_ci_high"])
    assert straight["tarone_statistic"] == approx(swapped["tarone_statistic"])


def test_cochran_q_matches_statsmodels_and_skips_missing_estimates():
    value, variance = np.array([1.2, 3.0, 2.0, np.nan, 5.0]), np.array([0.1, 0.2, 0.05, np.nan, 0.1])
    three, alone = cochran_q_p_values(value, variance, np.array([0, 0, 0, 0, 1]))
    assert three == approx(combine_effects(np.log(value[:3]), variance[:3]).test_homogeneity().pvalue)
    assert np.isnan(alone)


@pytest.mark.parametrize(("strata_each", "browsers", "others"), [(4, 200, 2000), (300, 1, 3)], ids=["large", "sparse"])
def test_intervals_cover_the_planted_odds_ratio(strata_each, browsers, others):
    rng, planted = np.random.default_rng(5), 2.0
    odds = rng.uniform(0.02, 0.4, (2000, strata_each))
    a, c = rng.binomial(browsers, planted * odds / (1 + planted * odds)), rng.binomial(others, odds / (1 + odds))
    strata = as_strata(np.stack([a, browsers - a, c, others - c], axis=-1))
    _, low, high = mantel_haenszel.odds_ratio(strata).with_interval(0.95)
    assert 0.93 <= np.mean((low < planted) & (planted < high)) <= 0.97
