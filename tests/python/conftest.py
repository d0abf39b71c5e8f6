import gc
import os
from contextlib import suppress
from itertools import product
from pathlib import Path

import duckdb
import pytest
from dbt_runs import KEY, PROJECT, Workbench, run_dbt
from filelock import FileLock, Timeout

from endcap.demo import simulate, upsell

os.environ["ENDCAP_SALT"] = KEY
os.environ["XDG_CACHE_HOME"] = str(PROJECT / "target/test/cache")  # for the command's parse
gc.set_threshold(20_000)  # as the command does for dbt
SEEDS = range(3)


def needs_reseeded(test):
    return "reseeded" in test.fixturenames or ("simulated" in test.fixturenames and test.callspec.params["seed"] != 0)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each further seed of the demo is a whole build, so its tests run with the slow ones."""
    for test in filter(needs_reseeded, items):
        test.add_marker("journey")


@pytest.fixture(scope="session")
def build(workbench, tmp_path_factory):
    """Builds a selection in a new database, on data frames and settings (no `endcap_` prefix), and opens it."""

    def build(select, inputs=None, command="run", **settings):
        folder = tmp_path_factory.mktemp("build")
        for name, frame in (inputs or {}).items():
            settings[name] = folder / f"{name}.parquet"
            frame.to_parquet(settings[name], index=False)
        workbench.database.unlink(missing_ok=True)
        workbench.run(select, command, **settings)
        workbench.database.rename(folder / "endcap.duckdb")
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


@pytest.fixture(params=SEEDS, ids="seed {}".format)
def seed(request):
    """A planted truth must come back from any draw, not from one kind one."""
    return request.param


@pytest.fixture
def simulated(seed, request):
    """The demo shop under each seed, built with every method."""
    return request.getfixturevalue("reseeded")[seed] if seed else request.getfixturevalue("demo")


@pytest.fixture(scope="session", autouse=True)
def early_start(request):
    """Under `make`, each worker begins with one of the reseeded builds, so that neither waits for the other later."""
    if "ENDCAP_DEMO_DATABASE" in os.environ and any(map(needs_reseeded, request.session.items)):
        request.getfixturevalue("reseeded")


@pytest.fixture(scope="session")
def reseeded(build, tmp_path_factory):
    """The workers share these builds. Each first takes those that no other has begun."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    databases = {seed: shared / f"seed {seed}" / "endcap.duckdb" for seed in SEEDS[1:]}
    for is_waiting, seed in product([False, True], databases):
        with suppress(Timeout), FileLock(shared / f"seed {seed}.lock", blocking=is_waiting):
            if not databases[seed].exists():
                tables = vars(simulate(seed=seed)) | {
                    "upsell_rules": upsell.rules_table(),
                    "upsell_impressions": upsell.impressions_table(seed),
                }
                with build("fqn:*", {name: table.to_pandas() for name, table in tables.items()}) as built:
                    [(path,)] = built.sql("select path from duckdb_databases() where not internal").fetchall()
                databases[seed].parent.symlink_to(Path(path).parent)
    return {seed: duckdb.connect(path, read_only=True) for seed, path in databases.items()}


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    return Workbench(tmp_path_factory.mktemp("workbench"))
