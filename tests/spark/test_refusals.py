"""What Spark cannot read as DuckDB does stops the run."""

import duckdb
import pandas as pd
import pytest
from dbt_runs import DbtFailure
from pyspark.sql import SparkSession


def stage(on_spark, **settings):
    on_spark.run("--select", "+stg_endcap__transactions", columns={}, **settings)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("purchased_at", "25/03/2025", 'cannot read "25/03/2025". Write times as'),
        ("amount", "£1.50", 'cannot read "£1.50". Write plain numbers'),
        ("amount", "1.500", "can be read in two ways"),
        ("product_id", 0.00001, "Store ids as text"),
        ("product_id", 2.0**60, "Store ids as text"),
        ("product_id", "cafe\u0301", "composed Unicode form"),
    ],
)
def test_odd_spellings(on_spark, tmp_path, column, value, message):
    pd.DataFrame([{"basket_id": "1", "product_id": "tea", column: value}]).to_parquet(tmp_path / "lines.parquet")
    with pytest.raises(DbtFailure, match=message):
        stage(on_spark, transactions=tmp_path / "lines.parquet")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"transactions": "lines.csv"}, "must be Parquet, a ref"),
        ({"transactions": "lines/**/*.parquet"}, "does not search folders"),
        ({"presets": ["shopify"]}, "presets do not run on Spark"),
    ],
)
def test_other_inputs(on_spark, changes, message):
    with pytest.raises(DbtFailure, match=message):
        stage(on_spark, **changes)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("customer_id", "+44 7700 900123", "Set the environment variable ENDCAP_SALT"),
        ("newsletter", "no", "may say who can be contacted"),
    ],
)
def test_personal_data(on_spark, tmp_path, monkeypatch, column, value, message):
    monkeypatch.setenv("ENDCAP_SALT", "")
    pd.DataFrame([{"basket_id": "1", "product_id": "tea", column: value}]).to_parquet(tmp_path / "lines.parquet")
    with pytest.raises(DbtFailure, match=message):
        stage(on_spark, transactions=tmp_path / "lines.parquet")


def test_a_column_in_the_folder_names(on_spark, tmp_path):
    lines = pd.DataFrame([{"basket_id": "1", "product_id": "tea", "store_id": "7"}])
    lines.to_parquet(tmp_path / "lines", partition_cols=["store_id"])
    with pytest.raises(DbtFailure, match="would not read store_id"):
        stage(on_spark, transactions=tmp_path / "lines/*/*.parquet")


def test_the_finishing_half(on_spark):
    with pytest.raises(DbtFailure, match="only the counts run on Spark"):
        on_spark.run("--selector", "finish")


def test_a_session_that_reads_text_differently(on_spark, hand_off):
    session = SparkSession.builder.getOrCreate()
    session.conf.set("spark.sql.parser.escapedStringLiterals", "true")
    try:
        with pytest.raises(DbtFailure, match='escapedStringLiterals to "false"'):
            stage(on_spark)
    finally:
        session.conf.unset("spark.sql.parser.escapedStringLiterals")


def test_int96_times_are_instants_on_both_engines(on_spark, on_duckdb, tmp_path):
    lines = pd.DataFrame([{"basket_id": "1", "product_id": "tea", "purchased_at": pd.Timestamp("2025-05-01 23:30")}])
    lines.to_parquet(tmp_path / "lines.parquet", use_deprecated_int96_timestamps=True)
    for target in (on_spark, on_duckdb):
        stage(target, transactions=tmp_path / "lines.parquet")
    query = "select cast(purchased_at as string) from {}.stg_endcap__transactions"
    [(from_spark,)] = SparkSession.builder.getOrCreate().sql(query.format("endcap")).collect()
    with duckdb.connect(on_duckdb.database) as database:
        assert database.sql(query.format("main")).fetchall() == [(from_spark,)] == [("2025-05-02 00:30:00",)]
