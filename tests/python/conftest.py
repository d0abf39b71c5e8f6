import os

import duckdb
import pytest
from dbt_runs import Workbench, run_dbt


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Builds a selection on data frames and settings (no `endcap_` prefix), and opens the result."""

    def build(select, inputs=None, command="run", **settings):
        folder = tmp_path_factory.mktemp("build")
        for name, frame in (inputs or {}).items():
            settings[name] = folder / f"{name}.parquet"
            frame.to_parquet(settings[name], index=False)
        # Unit tests bring their own rows, so the demo build runs them once for all.
        skipped = ["--exclude-resource-type", "unit_test"] if command == "build" else []
        run_dbt(command, "--select", select, *skipped, folder=folder, settings=settings)
        return duckdb.connect(folder / "endcap.duckdb", read_only=True)

    return build


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The built demo. `make test` builds it once for all workers and names it in ENDCAP_DEMO_DATABASE."""
    database = os.environ.get("ENDCAP_DEMO_DATABASE")
    if not database:
        folder = tmp_path_factory.mktemp("demo")
        run_dbt("build", folder=folder)
        database = folder / "endcap.duckdb"
    with duckdb.connect(database, read_only=True) as connection:
        yield connection


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    return Workbench(tmp_path_factory.mktemp("workbench"))
