"""From PostgreSQL to PostgreSQL."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest
from adbc_driver_postgresql import dbapi
from click.testing import CliRunner
from dbt_runs import run_dbt

from endcap.command.cli import main
from endcap.command.project import marts
from endcap.demo import simulate
from endcap.postgres import Snapshots

INPUTS = ["transactions", "products", "customers", "events", "identities", "campaigns"]


def endcap(*arguments, **environment):
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(url, sql, tmp_path_factory):
    """A small simulated shop, run from files and from the server. The second is published."""
    folder, shop = tmp_path_factory.mktemp("shop"), simulate(scale=0.1)
    with dbapi.connect(url, autocommit=True) as connection, connection.cursor() as cursor:
        for name in INPUTS:
            pq.write_table(getattr(shop, name), folder / f"{name}.parquet")
            cursor.adbc_ingest(name, duckdb.read_parquet(str(folder / f"{name}.parquet")).to_arrow_table())
    sql("alter table transactions alter amount type numeric(12, 2)")
    # Reading the unused column would fail.
    sql("create view till as select *, 1 / (quantity - quantity) as unused from transactions")

    files = [part for name in INPUTS for part in (f"--{name}", folder / f"{name}.parquet")]
    sources = {name: name for name in INPUTS} | {"transactions": "public.till", "products": "select * from products;"}
    tables = [part for name, source in sources.items() for part in (f"--{name}", f"{url}#{source}")]
    for options in ([*files, "--out", folder / "files"], [*tables, "--publish", url, "--out", folder / "server"]):
        result = endcap("run", *options)
        assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def publish(folder, url):
    return lambda database=folder / "server/endcap.duckdb", *options: endcap("publish", database, "--to", url, *options)


@pytest.fixture
def smaller(folder, tmp_path):
    """Other results: the first mart to be copied has one row, and so has the last."""
    shutil.copy(folder / "server/endcap.duckdb", tmp_path / "other.duckdb")
    with duckdb.connect(tmp_path / "other.duckdb") as database:
        for table in ("endcap__bought_together", "endcap__upsell_stores"):
            database.execute(f"delete from {table} where rowid > 0")
    return tmp_path / "other.duckdb"


SIZES = (
    "select (select count(*) from endcap.endcap__bought_together), (select count(*) from endcap.endcap__upsell_stores)"
)


def test_the_marts_equal_those_from_files_and_all_arrive(folder, sql):
    files, server = (duckdb.connect(folder / name / "endcap.duckdb", read_only=True) for name in ("files", "server"))
    with files, server:
        for name in marts().keys() - {"endcap__settings"}:
            rows = server.sql(f"from {name} order by all").fetchall()
            assert rows == files.sql(f"from {name} order by all").fetchall(), name
            assert sql(f"select count(*) from endcap.{name}") == [(len(rows),)], name
        for name in ("endcap__contacts", "endcap__customer_outlook", "endcap__campaign_results"):
            rows = server.table(name).fetchall()
            assert rows and sorted(sql(f"select * from endcap.{name}"), key=str) == sorted(rows, key=str)


def test_all_inputs_come_from_one_snapshot(url, sql):
    sql("create table first_input as select 1 as id; create table second_input as select 1 as id")
    with Snapshots() as snapshots:
        assert snapshots.of(url).rows("select id from first_input") == [(1,)]
        sql("update second_input set id = 2")
        assert snapshots.of(url).stream("select id from second_input").read_all().to_pylist() == [{"id": 1}]


def test_keys_and_descriptions_arrive(folder, sql):
    table = "'endcap.endcap__contacts'::regclass"
    [(key,)] = sql(
        f"select pg_get_constraintdef(oid) from pg_constraint where conrelid = {table} and contype in ('p', 'u')"
    )
    assert key.endswith("(customer_id, list_name)")
    assert sql(f"select col_description({table}, 1)") == [(marts()["endcap__contacts"].columns["customer_id"],)]


def test_the_password_is_in_no_file(folder, url, tmp_path):
    log = run_dbt(
        "run", "--select", "+stg_endcap__transactions", folder=tmp_path, settings={"transactions": f"{url}#till"}
    )
    files = [path for place in (folder / "server", tmp_path) for path in place.rglob("*") if path.is_file()]
    password = os.environ["PGPASSWORD"]
    assert len(files) > 10 and password not in log
    assert not [path for path in files if password.encode() in path.read_bytes()]


def test_users_tables_views_and_grants_survive(publish, smaller, sql):
    sql("""create table endcap.notes as select 1 as id; create role analyst;
        create view endcap.pairs as select * from endcap.endcap__bought_together;
        grant select on endcap.endcap__bought_together to analyst""")
    assert publish(smaller).exit_code == 0
    assert sql("""select (select count(*) from endcap.pairs), (select id from endcap.notes),
        has_table_privilege('analyst', 'endcap.endcap__bought_together', 'select')""") == [(1, 1, True)]

    sql("create schema theirs; create table theirs.endcap__trees as select 1 as id")
    assert "was not published by endcap" in publish(smaller, "--schema", "theirs").output
    assert sql("select id from theirs.endcap__trees") == [(1,)]


@pytest.mark.parametrize("ending", ["killed", "cut off", "finished"])
def test_readers_see_the_old_set_until_the_new_is_whole(publish, smaller, url, sql, ending):
    assert publish().exit_code == 0
    old = sql(SIZES)
    waiting = "from pg_stat_activity where wait_event_type = 'Lock'"
    with dbapi.connect(url) as blocker, blocker.cursor() as cursor:
        cursor.execute("lock endcap.endcap__trees in share mode")
        command = [Path(sys.executable).with_name("endcap"), "publish", smaller, "--to", url]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        while process.poll() is None and not sql(f"select 1 {waiting}"):
            time.sleep(0.05)
        assert sql(SIZES) == old != [(1, 1)]
        if ending == "killed":
            process.kill()
        elif ending == "cut off":
            sql(f"select pg_terminate_backend(pid) {waiting}")
    error = process.communicate()[1]
    assert sql(SIZES) == ([(1, 1)] if ending == "finished" else old)
    if ending == "cut off":
        assert error.startswith(f"Error: PostgreSQL at {url}") and error.count("\n") == 1


@pytest.mark.parametrize(
    ("source", "password", "message"),
    [
        ("{}#till", "wrong", "password authentication failed"),
        ("{}#tills", None, 'relation "tills" does not exist'),
        ("{}", None, "names no table"),
        ("postgresql://shop:hunter2@127.0.0.1/postgres#till", None, "holds a password"),
    ],
)
def test_a_fault_is_one_message(folder, url, tmp_path, source, password, message):
    password = password or os.environ["PGPASSWORD"]
    result = endcap("run", "--transactions", source.format(url), "--out", tmp_path, PGPASSWORD=password)
    assert result.exit_code == 1 and message in result.output.splitlines()[-1] and "hunter2" not in result.output
