"""Spark counts and DuckDB finishes, beside DuckDB alone."""

import shutil
from pathlib import Path

import pytest
from comparing import assert_same_marts, rows
from dbt_runs import PROJECT, DbtFailure
from pyspark.sql import SparkSession
from targets import Target

from endcap.report.page import write_report


@pytest.fixture(scope="module")
def alone(folder, on_duckdb):
    return on_duckdb.run().rename(folder / "alone.duckdb")


@pytest.fixture(scope="module")
def finished(folder, on_duckdb, hand_off):
    """Finished from a copy of the counts, which is then deleted, and with no transactions to read."""
    copy = shutil.copytree(hand_off, folder / "copy [1]")
    database = on_duckdb.run("--selector", "finish", hand_off=copy, transactions="gone.parquet")
    shutil.rmtree(copy)
    return database.rename(folder / "finished.duckdb")


def test_every_mart_is_the_same_as_on_duckdb_alone(alone, finished, subtests):
    assert_same_marts(alone, finished, subtests)


def test_all_methods_ran_on_the_awkward_rows(finished):
    assert rows(finished, "select count(*) from endcap__methods where has_run") == [(7,)]
    checks = {check for (check,) in rows(finished, "select check_name from endcap__data_quality")}
    assert checks >= {
        *("return", "cancelled_by_return", "undated", "after_as_of", "oversized_basket", "repeated_product_id"),
        *("unreadable_purchased_at", "unreadable_quantity", "unreadable_amount", "unreadable_customer_id"),
    }


def test_the_macro_and_the_report_work(alone, finished, tmp_path):
    query = "select product_id from endcap_upsell(['P0042'], 5)"
    assert len(rows(finished, query)) == 5
    assert rows(finished, query) == rows(alone, query)
    write_report(finished, tmp_path / "report.html")
    assert "Morning Ember" in (tmp_path / "report.html").read_text()


def test_the_whole_log_of_lines_and_events_stays_in_spark(hand_off):
    crossing = {table.name for table in hand_off.iterdir()}
    assert "int_endcap__products" in crossing
    assert not crossing & {"stg_endcap__transactions", "int_endcap__purchases", "int_endcap__basket_lines"}
    assert not crossing & {"stg_endcap__events", "int_endcap__events"}


@pytest.mark.parametrize(
    ("selector", "changes", "message"),
    [
        ("finish", {"unsold_days": 3}, "endcap_unsold_days is 3, and was 56 on Spark"),
        ("finish", {"hand_off": "nowhere"}, "nowhere holds no counts"),
        ("counts", {}, "the counts come from Spark"),
    ],
)
def test_finishing_refuses_the_wrong_counts(on_duckdb, hand_off, selector, changes, message):
    with pytest.raises(DbtFailure, match=message):
        on_duckdb.run("--selector", selector, **{"hand_off": hand_off} | changes)


def test_a_failed_run_does_not_leave_older_counts_to_finish(on_spark, on_duckdb, hand_off, tmp_path):
    copy = shutil.copytree(hand_off, tmp_path / "counts")
    with pytest.raises(DbtFailure, match="has no column Nope"):
        on_spark.run("--select", "stg_endcap__events", hand_off=copy, columns={"events": {"brand": "Nope"}})
    with pytest.raises(DbtFailure, match=r"lacks \w+\. Run the counts on Spark to the end"):
        on_duckdb.run("--selector", "finish", hand_off=copy, columns={"events": {"brand": "Nope"}})


def test_a_consumer_counts_its_own_spark_tables(hand_off, tmp_path):
    project = shutil.copytree(Path(__file__).with_name("consumer"), tmp_path / "big_shop")
    (project / "dbt_packages").mkdir()
    (project / "dbt_packages/endcap").symlink_to(PROJECT)
    SparkSession.builder.getOrCreate().sql("create table default.stock as select 'P2' product_id, 'Tea' product_name")

    settings = {"hand_off": tmp_path / "counts"}
    Target("spark", tmp_path, settings, project).run("--select", "+endcap__upsell_products,+tag:counts")
    database = Target("duckdb", tmp_path, settings, project).run(
        "--select", "+endcap__upsell_products,tag:counts+", "--exclude", "tag:counts"
    )
    assert rows(database, "select product_id, product_name from endcap_upsell(['P1'], 1)") == [("P2", "Tea")]
