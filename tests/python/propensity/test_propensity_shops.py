"""Whole builds: the demo, a simulated shop that logs only dates, and a shop too small to learn from."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from dbt_runs import TINY_SHOP, DbtFailure
from pytest import approx

from endcap.propensity import tables
from endcap.propensity.learners import THESIS_LEARNERS

AS_OF = pd.Timestamp("2024-03-01")


def read(connection, name):
    return connection.sql(f"from endcap__propensity_{name}").df()


def run_data_tests(workbench, connection, damage="select 1"):
    """Runs the method's dbt tests on a copy of the database, after the damage. Returns those that warn."""
    [(database,)] = connection.sql("select path from duckdb_databases() where not internal").fetchall()
    shutil.copy(database, workbench.database)
    with duckdb.connect(workbench.database) as copy:
        copy.execute(damage)
    results = workbench.run("path:models/propensity path:tests/sql/propensity", "test", **TINY_SHOP)
    return {result.node.name for result in results if result.status == "warn"}


def test_the_demo_model_finds_the_planted_intent(simulated):
    [in_use] = read(simulated, "evaluation").query("is_in_use").itertuples()
    assert in_use.split_by == "time"
    assert in_use.times_baseline_low > 2
    assert in_use.expected_buyers == approx(in_use.buyers, rel=0.25)
    assert set(read(simulated, "importance").nlargest(2, "importance").signal) == {"cart", "product views"}
    assert not read(simulated, "features").has_drifted.any()


def test_the_demo_tables_agree_with_each_other(demo):
    [in_use] = read(demo, "evaluation").query("is_in_use").itertuples()
    [cost] = read(demo, "costs").query("is_in_use").itertuples()
    assert read(demo, "calibration").buyers.sum() == approx(in_use.buyers)
    assert cost.buyers_reached + cost.buyers_missed == approx(in_use.buyers)
    assert cost.total_cost < min(cost.cost_of_contacting_all, cost.cost_of_contacting_none)
    assert read(demo, "scores").groupby("decile").probability.mean().is_monotonic_decreasing


@pytest.fixture(scope="module")
def dated(build):
    """Dates without times. A quarter buy each week, the keen far more often, and the windows are sampled."""
    random, days, visitors = np.random.default_rng(0), pd.date_range(end=AS_OF, periods=57)[:-1], 2000
    keenness = np.where(np.arange(visitors) % 4 == 0, 1, 0.12)
    logs = []
    for event_type, daily_chance in {"view": 0.2, "cart": 0.2 * keenness, "purchase": 0.14 * keenness}.items():
        day, visitor = np.nonzero(random.random((len(days), visitors)) < daily_chance)
        logs.append(
            pd.DataFrame({"customer_id": 1000 + visitor, "occurred_at": days[day].date, "event_type": event_type})
        )
    settings = {"propensity_study": True, "propensity_training_rows": 3000, "propensity_missed_buyer_cost": 99}
    return build("+tag:propensity", {"events": pd.concat(logs)}, **settings)


def test_dates_alone_and_frequent_buyers_give_true_probabilities(dated, workbench):
    scores = read(dated, "scores")
    is_keen = scores.customer_id.astype(int) % 4 == 0
    assert scores.probability[is_keen].mean() == approx(1 - (1 - 0.14) ** 7, abs=0.07)
    assert scores.probability[~is_keen].mean() == approx(1 - (1 - 0.14 * 0.12) ** 7, abs=0.03)
    assert read(dated, "model").threshold.item() == 0.01  # the cost moved the threshold and nothing else
    assert read(dated, "model").caution.isna().all()
    assert not run_data_tests(workbench, dated)


def test_the_sample_weights_add_up_to_the_population(dated):
    windows = read(dated, "windows").query("design == 'in_use' and role == 'training' and cutoff_at > '2024-01-20'")
    assert windows.example_count.mean() < 200
    assert windows.visitors.mean() == approx(read(dated, "model").scored_count.item(), rel=0.06)


def test_the_study_runs_every_model_and_feature_set_on_windows_that_slide_by_the_horizon(dated):
    study = read(dated, "study")
    first = study.query("design == 'thesis_1' and model != 'blend'")
    assert set(study.design) == {"thesis_1", "thesis_2", "thesis_3"}
    assert set(first.model) == set(THESIS_LEARNERS)
    assert first.groupby(["split_by", "model", "feature_set"]).ngroups == 2 * 4 * 4
    assert first.roc_auc.min() > 0.6
    assert first.query("feature_set == 'selected'").features.str.contains("carts").all()
    for _, sweep in first.sort_values("missed_buyer_cost").groupby(["split_by", "model", "feature_set"]):
        assert sweep.recall.is_monotonic_increasing
    cutoffs = read(dated, "windows").query("design == 'thesis_2' and role == 'training'").cutoff_at
    assert set(cutoffs.sort_values().diff().dropna()) == {pd.Timedelta(days=14)}


@pytest.fixture(scope="module")
def small(build):
    """Five buyers, whom the most active ranking finds and the rule does not. Then carts start to be logged."""
    rows = [(f"regular {n}", days, "view") for n in range(100) for days in range(1, 22) if (n + days) % 2]
    rows += [(f"buyer {n}", 21, "other") for n in range(5) for _ in range(12)]
    rows += [(f"buyer {n}", 2 + n, "purchase") for n in range(5)]
    rows += [(f"regular {n}", 1, "cart") for n in range(50)] + [("o'neil", 1, "cart")] * 50
    events = pd.DataFrame(rows, columns=["customer_id", "days", "event_type"])
    events["occurred_at"] = AS_OF - pd.to_timedelta(events.pop("days"), unit="D")
    settings = {"as_of": str(AS_OF), "propensity_campaign": "spring's sale", "propensity_holdout_share": 1}
    return build("+tag:propensity", {"events": events}, propensity_model="thesis_tree", **settings)


def test_a_thesis_model_gets_the_hours_and_weekdays_of_live_visitors(small):
    [live] = tables.read_live(small.table("int_endcap__propensity_features"), "thesis_tree")
    counts = live.set_index("customer_id").filter(regex="_hour_|_weekday_").loc["o'neil"]
    assert counts[counts > 0].to_dict() == {"carts_hour_0": 50, "carts_weekday_3": 50}


def test_too_few_buyers_give_a_ranking_that_says_it_is_uncalibrated(small):
    [model], scores = read(small, "model").itertuples(), read(small, "scores").set_index("customer_id")
    assert not model.is_calibrated
    assert "5 buyers" in model.reason
    assert scores.probability.isna().all()
    assert scores.reason_1["o'neil"] in ("cart", "recent activity")
    assert set(read(small, "audience").customer_id) == set(scores.index[scores.decile == 1])
    assert set(read(small, "audience").arm) == {"holdout"}


def test_losing_to_a_baseline_and_drifting_both_warn(small, workbench):
    warned = run_data_tests(workbench, small)
    assert warned == {"propensity_beats_its_baselines", "propensity_features_have_not_drifted"}


def test_totals_far_from_those_seen_warn(dated, workbench):
    warned = run_data_tests(workbench, dated, "update endcap__propensity_evaluation set expected_buyers = buyers / 2")
    assert warned == {"propensity_expected_buyers_match_those_seen"}


def test_the_data_tests_fail_on_broken_tables(dated, workbench):
    damage = """
        update endcap__propensity_scores set probability = 2 where rank = 1;
        delete from endcap__propensity_scores where rank = 2;
        insert into endcap__propensity_audience from endcap__propensity_audience limit 1;
        update int_endcap__propensity_features set views_24h = views + 1;
    """
    with pytest.raises(DbtFailure) as failure:
        run_data_tests(workbench, dated, damage)
    for test in [
        "assert_endcap__propensity_scores",
        "propensity_scores_every_active_visitor",
        "assert_endcap__propensity_audience",
        "assert_int_endcap__propensity_features",
    ]:
        assert test in str(failure.value)
