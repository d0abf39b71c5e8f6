"""The command, installed outside the checkout as users install it."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

import duckdb
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner
from dbt_runs import PROJECT, TINY_SHOP

from endcap.command import settings, stages
from endcap.command.cli import main
from endcap.command.dbt import cause
from endcap.command.project import marts
from endcap.demo import simulate
from endcap.sql import identifier


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def installed(requirement, folder):
    """Installs endcap alone; this Python supplies its dependencies. Returns a function that runs the command."""
    site = folder / "site"
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", site, requirement)
    files = set(site.rglob("*"))

    def endcap(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1", "ENDCAP_SALT": ""}
        command = [site / "bin/endcap", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        assert set(site.rglob("*")) == files
        return done

    assert (site / "endcap/dbt_project/dbt_project.yml") in files
    return endcap


@pytest.mark.journey
def test_a_wheel_runs_on_awkward_paths_and_names(tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path, PROJECT)
    endcap = installed(next(tmp_path.glob("*.whl")), tmp_path)
    awkward = "it's {{ 茶 }} [1]"
    (tmp_path / f"{awkward}.csv").write_text(f"Invoice;Item;Qty\n1;=Tea\n1;{awkward}\n2;=Tea\n;Jam\n", encoding="utf-8")
    (tmp_path / "shop.yml").write_text("columns: {transactions: {product_id: Item}}\n")

    done = endcap(
        *("run", "--transactions", f"{awkward}.csv", "--map", "transactions.basket_id=Invoice", "--config", "shop.yml"),
        *("--set", "pair_min_baskets=1", "--export", "csv", "--out", awkward),
    )

    assert done.returncode == 0, done.stderr
    assert "These columns of transactions are not used: Qty." in done.stdout
    assert "Read 2 baskets, 0 customers, 2 products, with no dates." in done.stdout
    assert "Many rows of an input were set aside" in done.stdout
    assert "upsell              ran" in done.stdout
    assert "did not run. Needs customer_id" in done.stdout
    assert "3 used; set aside: 1 missing basket id" in done.stdout
    assert done.stdout.endswith(f"{awkward}/report.html\n")
    assert "Did not run. Needs customer_id" in (tmp_path / awkward / "report.html").read_text(encoding="utf-8")
    database = duckdb.connect(tmp_path / awkward / "endcap.duckdb", read_only=True)
    assert database.sql("select product_id from endcap_upsell(['=Tea'], 1)").fetchall() == [(awkward,)]
    assert "\n'=Tea," in (tmp_path / awkward / "marts/endcap__product_pairs.csv").read_text(encoding="utf-8")


@pytest.mark.journey
def test_a_git_install_refuses_bad_input_in_one_line(tmp_path):
    endcap = installed(f"git+{PROJECT.as_uri()}", tmp_path)
    done = endcap("run", "--transactions", TINY_SHOP["products"], "--out", "out")

    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Error: transactions has no column basket_id. The columns of")
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "out/endcap.duckdb").exists()
    assert (tmp_path / "out/endcap.key").exists()


@pytest.mark.journey
def test_strict_publishes_nothing_when_a_data_check_warns(tmp_path):
    (tmp_path / "sales.csv").write_text("basket_id,product_id\n1,tea\n1,jam\n,tea\n")
    arguments = ["run", "--transactions", tmp_path / "sales.csv", "--method", "upsell", "--strict", "--out", tmp_path]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 1 and "--strict published nothing. Many rows" in result.output
    assert not (tmp_path / "endcap.duckdb").exists()


@pytest.mark.journey
def test_settings_that_the_parse_reads_take_effect_after_it(tmp_path):
    simulate(scale=0.05).transactions.to_pandas().to_parquet(tmp_path / "sales.parquet")
    arguments = ["run", "--transactions", tmp_path / "sales.parquet", "--out", tmp_path]
    arguments += ["--method", "upsell", "--method", "decision_tree", "--set", "upsell_neighbours=300"]
    arguments += ["--set", "tree_segments=[high_value]", "--set", "tree_recent_weeks=20"]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    with duckdb.connect(tmp_path / "endcap.duckdb", read_only=True) as database:
        assert database.sql("""select
            (select list(distinct segment order by segment) from endcap__trees),
            (select max(weeks_on_sale) from endcap__delist_ranking),
            (select max(len(tastes)) > 100 from endcap__upsell_products)
        """).fetchall() == [(["all", "high_value"], 20, True)]


@pytest.mark.journey
def test_the_command_gives_the_marts_of_a_plain_build_without_the_methods_working_tables(demo, tmp_path):
    result = CliRunner().invoke(main, ["run", "--demo", "--out", str(tmp_path)])
    assert result.exit_code == 0, result.output
    keys = """select table_name, constraint_text from duckdb_constraints() where starts_with(table_name, 'endcap__')
        order by all"""
    with duckdb.connect(tmp_path / "endcap.duckdb", read_only=True) as database:
        for name in marts():
            ours, theirs = (each.table(name).order("all").df() for each in (database, demo))
            pd.testing.assert_frame_equal(ours, theirs, obj=name)
        for query in (keys, "from endcap_upsell((select list(product_id) from endcap__upsell_cart_offers), 5)"):
            assert database.sql(query).fetchall() == demo.sql(query).fetchall() != []
        tables = {name for (name,) in database.sql("show tables").fetchall()}
    assert "stg_endcap__transactions" in tables
    assert not [name for name in tables if re.match("int_endcap__(browse|next|tree|upsell|propensity)", name)]


def test_the_package_and_the_library_share_a_version():
    assert yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["version"] == version("endcap")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "or --demo alone"),
        (["--demo", "--events", "events.csv"], "or --demo alone"),
        (["--demo", "--set", "timezone"], "not of the form --set NAME=VALUE"),
        (["--demo", "--map", "basket_id=No"], "not of the form --map"),
        (["--demo", "--set", "browse_strata=[gender"], "not valid YAML"),
        (["--demo", "--set", "columns=[No]", "--map", "events.brand=Make"], "columns must name inputs"),
    ],
)
def test_bad_options_are_named(tmp_path, arguments, message):
    result = CliRunner().invoke(main, ["run", "--out", tmp_path, *arguments])
    assert result.exit_code and message in result.output


def test_options_override_the_file_and_ids_stay_as_written(tmp_path):
    (file := tmp_path / "shop.yml").write_text("endcap_events: a.csv\nunsold_days: 9\nas_of: 2024-03-01\n")
    assignments = ["unsold_days=7", "never_offer_products=[007, 1.10]", "browse_nudge_odds_ratio=1.50"]
    assert settings.gather(
        file, {"events": "b.csv", "products": None}, assignments, ["events.occurred_at=1,2", "events.brand="]
    ) == {
        "events": "b.csv",
        "unsold_days": 7,
        "as_of": "2024-03-01",
        "never_offer_products": ["007", "1.10"],
        "browse_nudge_odds_ratio": 1.5,
        "columns": {"events": {"occurred_at": [1, 2], "brand": []}},
    }


def test_an_error_loses_its_traceback_and_its_sql():
    traceback = '  Python model failed:\n  Traceback (most recent call last):\n    File "x.py"\n      fit()\n'
    assert cause(traceback + "  endcap.errors.InputError: endcap: it is empty.\n") == "it is empty."
    assert cause(traceback + "  MemoryError: full\n") == "Python model failed:\n  MemoryError: full"
    assert (
        cause("  Malformed JSON in a.json\n  \n  LINE 3: from read_json(...\n     ^^^^") == "Malformed JSON in a.json"
    )


@pytest.mark.journey
def test_the_marts_that_the_command_leaves_empty_are_so_in_a_whole_build(build):
    lines = pd.read_csv(TINY_SHOP["transactions"]).drop(columns="customer_id")
    database = build("fqn:*", {"transactions": lines})
    idle = stages.idle_marts(database)
    assert len(idle) > 35
    for name in idle:
        columns = [f"null::{kind} as {identifier(column)}" for column, kind in marts()[name].types.items()]
        declared = database.sql(f"select {', '.join(columns)} where false")
        assert database.table(name).to_arrow_table() == declared.to_arrow_table(), name
