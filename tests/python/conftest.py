import os

import duckdb
import pytest
from dbt_runs import Workbench, run_dbt


@pytest.fixture(scope="session")
def build(workbench, tmp_path_factory):
    """Builds a selection in a new database, on data frames and settings (no `endcap_` prefix), and opens it."""

    def build(select, inputs=None, command="run", **settings):
        folder = tmp_path_factory.mktemp("build")
        for name, frame in (inputs or {}).items():
            settings[name] = folder / f"{name}.parquet"
            frame.to_parquet(settings[name], index=False)
        if inputs:
            workbench.database.unlink(missing_ok=True)
            workbench.run(select, command, **settings)
            workbench.database.rename(folder / "endcap.duckdb")
        else:  # the demo's models are not in the workbench's parse
            run_dbt(command, "--select", select, folder=folder, settings=settings)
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
