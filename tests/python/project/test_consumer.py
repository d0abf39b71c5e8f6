"""endcap as a package in someone else's dbt project."""

import importlib.metadata
import runpy
import shutil

import duckdb
import pytest
from dbt_runs import PROJECT, run_dbt


def test_a_consumer_builds_on_its_own_models(tmp_path):
    project = tmp_path / "corner_shop"
    shutil.copytree(PROJECT / "tests/consumer", project)
    (project / "packages.yml").write_text(f"packages:\n  - local: {PROJECT}\n")
    run_dbt("deps", folder=tmp_path, project=project)
    log = run_dbt("build", folder=tmp_path, project=project)

    database = duckdb.connect(tmp_path / "endcap.duckdb", read_only=True)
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
