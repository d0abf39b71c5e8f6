"""Tables whose answers are in print. Cells are (browsed and bought, browsed only, bought only, neither)."""

import numpy as np
import pyarrow as pa
import pytest
from pytest import approx
from scipy.stats import fisher_exact

from endcap.browse_effect.estimates import effect_columns, stratum_columns, with_columns
from endcap.browse_effect.evidence import e_values
from endcap.browse_effect.strata import Strata

BERKELEY = [
    (512, 313, 89, 19),
    (353, 207, 17, 8),
    (120, 205, 202, 391),
    (138, 279, 131, 244),
    (53, 138, 94, 299),
    (22, 351, 24, 317),
]


def only_row(columns):
    [row] = with_columns(pa.table({"analysis": [0]}), columns).to_pylist()
    return row


def single(table):
    return only_row(stratum_columns(Strata.separate(np.array([table])), 0.95))


def pooled(tables, confidence=0.95):
    return only_row(effect_columns(Strata.pooled(tables, [0] * len(tables), 1), confidence))


def interval(row, name, prefix):
    return row[name], row[f"{prefix}ci_low"], row[f"{prefix}ci_high"]


def test_a_promotion_moves_the_risk_ratio_but_not_the_odds_ratio():
    usual, promoted = single((5, 500, 60, 25000)), single((50, 500, 600, 25000))
    assert (usual["odds_ratio"], promoted["odds_ratio"]) == approx((4.17, 4.17), abs=0.005)
    assert (usual["risk_ratio"], promoted["risk_ratio"]) == approx((4.14, 3.88), abs=0.005)
    assert (usual["ci_low"], usual["ci_high"]) == approx((1.6662, 10.4199), abs=1e-4)


def test_berkeley_admissions():
    row = pooled(BERKELEY)
    assert interval(row, "odds_ratio", "") == approx((0.9046968, 0.7719074, 1.0603298))
    assert (row["crude_odds_ratio"], row["risk_ratio"]) == approx((1.841080, 0.944905))
    assert row["cmh_statistic"] == approx(1.524607)
    assert row["corrected_cmh_statistic"] == approx(1.4269, abs=5e-5)
    assert (row["breslow_day_statistic"], row["tarone_statistic"]) == approx((18.825514, 18.825501), abs=1e-6)
    assert (row["homogeneity_df"], row["has_sparse_strata"], row["reason"]) == (5, False, None)


@pytest.mark.parametrize("barren", [(0, 0, 0, 0), (1, 0, 0, 0), (0, 0, 0, 1), (0, 0, 5, 50), (7, 9, 0, 0)])
def test_a_stratum_with_nobody_to_compare_changes_only_the_crude_figures(barren):
    plain, padded = pooled(BERKELEY), pooled([*BERKELEY, barren])
    names = [name for name, value in plain.items() if isinstance(value, float) and not name.startswith("crude")]
    assert [padded[name] for name in names] == approx([plain[name] for name in names])
    assert padded["homogeneity_df"] == 5


def test_rothman_2008_table_15_1():
    row = pooled([(8, 98, 5, 115), (22, 76, 16, 69)], confidence=0.9)
    assert interval(row, "odds_ratio", "") == approx((1.4031, 0.8411, 2.3409), abs=1e-4)
    assert interval(row, "risk_ratio", "risk_ratio_") == approx((1.3256, 0.8658, 2.0296), abs=1e-4)
    assert interval(row, "risk_difference", "risk_difference_") == approx((0.0349, -0.0176, 0.0874), abs=1e-4)


def test_zero_cells_are_pooled_without_a_constant():
    row = pooled([(0, 0, 6, 5), (3, 0, 3, 6), (6, 2, 0, 4), (5, 6, 1, 0), (2, 5, 0, 0)])
    assert interval(row, "odds_ratio", "") == approx((7.0, 1.026713, 47.725133))
    assert row["has_sparse_strata"]


def test_homogeneity_is_tested_at_a_pooled_ratio_of_exactly_one():
    row = pooled([(20, 10, 10, 20), (10, 20, 20, 10)])
    assert (row["odds_ratio"], row["breslow_day_statistic"]) == approx((1, 13.333), abs=5e-4)


def test_a_tiny_p_value_is_not_rounded_to_zero():
    assert 4e-20 < pooled([(40, 10, 10, 40), (45, 5, 10, 40)])["p_value"] < 6e-20


def test_a_zero_cell_is_flagged_and_corrected_only_in_its_own_column():
    row = single((34, 76, 12, 0))
    assert interval(row, "odds_ratio", "") == (0, None, None)
    assert row["has_zero_cell"]
    assert row["corrected_odds_ratio"] == approx(0.018039, abs=1e-6)
    assert single((34, 76, 12, 1))["corrected_odds_ratio"] is None


@pytest.mark.parametrize(
    ("table", "is_common"), [((9, 91, 9, 91), False), ((10, 90, 1, 999), True), ((0, 5, 1, 9), True)]
)
def test_the_outcome_is_common_from_a_tenth_of_either_group(table, is_common):
    assert single(table)["is_outcome_common"] == is_common


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ([(0, 0, 3, 4)], "nobody browsed"),
        ([(3, 4, 0, 0)], "everybody browsed"),
        ([(0, 3, 0, 4)], "nobody bought"),
        ([(3, 0, 4, 0)], "everybody bought"),
        ([(3, 4, 0, 0), (0, 0, 3, 4)], "no stratum has browsers and others, buyers and others"),
        ([(3, 4, 0, 5)], "a zero cell makes the odds ratio infinite"),
    ],
)
def test_what_cannot_be_estimated_is_null_with_a_reason(tables, reason):
    row = pooled(tables)
    assert (*interval(row, "odds_ratio", ""), row["reason"]) == (None, None, None, reason)


@pytest.mark.parametrize(
    ("risk_ratio", "expected"),
    [((2, 4 / 3, 3), (2 + 2**0.5, 2)), ((0.5, 1 / 3, 3 / 4), (2 + 2**0.5, 2)), ((4 / 3, 0.9, 2), (2, 1))],
)
def test_e_values_look_from_the_side_nearest_to_one(risk_ratio, expected):
    assert e_values(*np.array(risk_ratio)) == approx(expected)


def test_the_exact_test_gives_rs_value_for_the_rabbits():
    """R's help for mantelhaen.test: Mantel's (1963) rabbits, cured or not by penicillin at five doses."""
    row = pooled([(0, 6, 0, 5), (3, 3, 0, 6), (6, 0, 2, 4), (5, 1, 6, 0), (2, 0, 5, 0)])
    assert row["is_exact"] and row["p_value"] == approx(0.03994, abs=5e-6)
    assert not pooled(BERKELEY)["is_exact"]


def test_the_exact_test_of_one_table_is_fishers(seed):
    for table in np.random.default_rng(seed).poisson([3, 30, 20, 900], (20, 4)):
        assert pooled([table])["p_value"] == approx(fisher_exact(table.reshape(2, 2)).pvalue, abs=1e-11)
