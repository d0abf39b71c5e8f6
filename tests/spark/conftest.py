import os
from unittest.mock import patch

import pytest
from awkward_shop import SETTINGS, write_inputs
from dbt_runs import KEY
from targets import Target

# On so few rows, Spark's time goes on planning, compiling and scheduling.
SMALL_DATA = {
    "spark.sql.shuffle.partitions": 1,
    "spark.default.parallelism": 1,
    "spark.buffer.pageSize": "1m",
    "spark.sql.maxPlanStringLength": 100,
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
}


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    with patch.dict(
        os.environ,
        ENDCAP_SPARK_FOLDER=str(folder / "session"),
        ENDCAP_SALT=KEY,
        SPARK_LOCAL_IP="127.0.0.1",
        PYSPARK_SUBMIT_ARGS=" ".join(f"--conf {name}={value}" for name, value in SMALL_DATA.items()) + " pyspark-shell",
        # The quick compiler alone would get a code cache too small for Spark.
        JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -XX:+UseSerialGC",
        TZ="America/Los_Angeles",  # the machine's zone must not matter
    ):
        yield folder


@pytest.fixture(scope="session")
def settings(folder):
    return SETTINGS | write_inputs(folder)


@pytest.fixture(scope="session")
def on_spark(folder, settings):
    return Target("spark", folder, settings).parse_once()


@pytest.fixture(scope="session")
def on_duckdb(folder, settings):
    return Target("duckdb", folder, settings).parse_once()


@pytest.fixture(scope="session")
def hand_off(folder, on_spark):
    on_spark.run("--selector", "counts", hand_off=folder / "O'Neil's counts")
    return folder / "O'Neil's counts"
