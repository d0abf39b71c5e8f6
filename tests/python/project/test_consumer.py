"""endcap as a package in someone else's dbt project."""

import importlib.metadata
import re
import runpy
import shlex
import shutil

import duckdb
import pytest
from dbt_runs import PROJECT, DbtFailure, run_dbt

pytestmark = pytest.mark.journey

PAGE = (PROJECT / "docs/dbt-package.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    shutil.copytree(PROJECT / "tests/consumer", folder / "corner_shop")
    (folder / "corner_shop/packages.yml").write_text(f"packages:\n  - local: {PROJECT}\n")
    run_dbt("deps", folder=folder, project=folder / "corner_shop")
    return folder


@pytest.fixture
def dbt(host):
    """Runs dbt in the host project. Each test starts on a fresh database."""
    (host / "endcap.duckdb").unlink(missing_ok=True)
    return lambda *arguments, **settings: run_dbt(
        *arguments, folder=host, project=host / "corner_shop", settings=settings
    )


@pytest.mark.parametrize("command", re.findall(r"^dbt (.*--.*?)(?: +#.*)?$", PAGE, re.MULTILINE))
def test_each_command_on_the_packages_page_works_on_a_fresh_database(dbt, command):
    assert "ERROR=0 SKIP=0" in dbt(*shlex.split(command))


def test_a_bad_setting_stops_only_endcaps_models(dbt):
    assert "PASS=" in dbt("run", "--select", "till_lines", unsold_days="soon")
    with pytest.raises(DbtFailure, match="endcap_unsold_days is soon"):
        dbt("run", "--select", "stg_endcap__settings", unsold_days="soon")


def test_a_retry_marks_the_method_as_built(dbt, host):
    dbt("run", "--select", "till_lines")
    with duckdb.connect(host / "endcap.duckdb") as database:  # dbt cannot drop a table that another's key refers to
        database.execute("""create table analytics.endcap__upsell_products__dbt_tmp (id int primary key);
            create table analytics.blocker (id int references analytics.endcap__upsell_products__dbt_tmp (id))""")
    with pytest.raises(DbtFailure):
        dbt("run", "--select", "+endcap__upsell_products", "+endcap__methods")
    with duckdb.connect(host / "endcap.duckdb") as database:
        database.execute("drop table analytics.blocker")
    dbt("retry")
    with duckdb.connect(host / "endcap.duckdb") as database:
        assert database.sql("select method from analytics.endcap__methods where has_run").fetchall() == [("upsell",)]


def test_a_consumer_builds_on_its_own_models(dbt, host):
    log = dbt("build")

    database = duckdb.connect()
    database.execute(f"attach '{host}/endcap.duckdb' as e (read_only); use e")
    database.execute("use analytics")
    assert database.sql("from best_pairs order by 1").fetchall() == [("P1", "P2", 0.5), ("P2", "P1", 1.0)]
    assert database.sql("select product_id from analytics.endcap_upsell(['P1'], 1)").fetchall() == [("P2",)]
    assert database.sql("select reason from endcap__methods where method = 'propensity'").fetchall() == [
        ("Needs web events, such as a GA4 export. Give them with --events, or endcap_events in dbt.",)
    ]

    relations = dict(database.sql("select table_name, table_type from information_schema.tables").fetchall())
    assert {name: kind for name, kind in relations.items() if "endcap__" not in name} == {
        "stock": "BASE TABLE",
        "till_lines": "VIEW",
        "best_pairs": "VIEW",
    }
    assert not [name for name in relations if name.startswith(("demo_", "tiny_"))]
    assert "simulated" not in log


@pytest.mark.parametrize("installed", ["0.0.1", None])
def test_a_wrong_library_says_what_to_install(monkeypatch, installed):
    def version(name):
        if not installed:
            raise importlib.metadata.PackageNotFoundError(name)
        return installed

    class Dbt:
        def ref(self, name):
            return duckdb.sql("select '' as request, '0.1.0' as package_version")

    monkeypatch.setattr("importlib.metadata.version", version)
    model = runpy.run_path(PROJECT / "python_models/inputs/raw_endcap__inputs.py")["model"]
    with pytest.raises(RuntimeError, match=f"version 0.1.0, and this Python has {installed or 'none'}.*pip install"):
        model(Dbt(), None)
