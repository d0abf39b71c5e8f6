import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportions_ztest

from endcap.errors import InputError
from endcap.upsell.experiment import compare_variants


def compare(planned_split=(), **revenues):
    totals = pd.DataFrame(
        [(name, len(x), (x > 0).sum(), x.mean(), x.var(ddof=1)) for name, x in revenues.items()],
        columns=["variant", "unit_count", "converted_count", "revenue_per_unit", "revenue_variance"],
    )
    return compare_variants(totals, "control", dict(planned_split)).to_pandas().set_index("variant")


def arm(converted, units):
    return np.r_[np.arange(converted) + 1.0, np.zeros(units - converted)]


def interval(row, name):
    return row[f"{name}_low"], row[f"{name}_high"]


@pytest.mark.parametrize("counts", [(56, 70, 48, 80), (120, 1000, 100, 1100), (3, 50, 9, 40)])
def test_a_comparison_matches_statsmodels_and_scipy(counts):
    new, old = arm(*counts[:2]), arm(*counts[2:])
    row = compare(new=new, control=old).loc["new"]
    ratio = confint_proportions_2indep(*counts, compare="ratio", method="log")
    assert interval(row, "conversion_difference") == approx(confint_proportions_2indep(*counts, method="newcomb"))
    assert interval(row, "conversion_lift") == approx(np.array(ratio) - 1)
    assert row.p_value == approx(proportions_ztest(counts[::2], counts[1::2], alternative="larger")[1])
    assert interval(row, "revenue_difference") == approx(
        tuple(stats.ttest_ind(new, old, equal_var=False).confidence_interval())
    )
    assert row.split_p_value == approx(stats.chisquare(counts[1::2]).pvalue)


def test_the_interval_of_the_revenue_lift_is_close_to_the_bootstraps():
    new, old = arm(300, 2000), arm(250, 2000)
    resampled = stats.bootstrap(
        (new, old), lambda a, b, axis: a.mean(axis) / b.mean(axis) - 1, n_resamples=2000, random_state=0
    )
    found = interval(compare(new=new, control=old).loc["new"], "revenue_lift")
    assert found == approx(tuple(resampled.confidence_interval), abs=0.03)


def test_several_variants_are_corrected_by_holm():
    rows = compare(control=arm(50, 500), a=arm(70, 500), b=arm(69, 500), c=arm(40, 500)).drop("control")
    assert rows.adjusted_p_value.to_numpy() == approx(multipletests(rows.p_value, method="holm")[1])


def test_a_control_with_no_conversions_gives_a_difference_but_no_lift():
    row = compare(control=arm(0, 100), new=arm(10, 100)).loc["new"]
    assert row.conversion_difference_low > 0
    assert row[["conversion_lift", "conversion_lift_low", "revenue_lift_high"]].isna().all()


def test_the_split_is_checked_against_the_plan_including_variants_that_never_ran():
    arms = {"control": arm(9, 900), "new": arm(1, 100)}
    assert compare(**arms).split_p_value.max() < 1e-9
    assert compare(planned_split={"control": 90, "new": 10}, **arms).split_p_value.min() == approx(1)
    assert compare(planned_split={"control": 9, "new": 1, "lost": 1}, **arms).split_p_value.max() < 1e-9


def test_a_missing_control_is_refused():
    with pytest.raises(InputError, match="endcap_upsell_control_variant to one of: a, b"):
        compare(a=arm(1, 5), b=arm(1, 5))


@pytest.mark.parametrize("plan", [{"control": 1}, {"control": 1, "new": 0}, {"control": "half", "new": 1}])
def test_a_bad_plan_is_refused(plan):
    with pytest.raises(InputError, match="endcap_upsell_planned_split"):
        compare(planned_split=plan, control=arm(1, 5), new=arm(1, 5))
