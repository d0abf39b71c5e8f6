import duckdb
import pytest


@pytest.fixture(scope="session")
def demo_path(demo):
    return demo.sql("select path from duckdb_databases() where path is not null").fetchall()[0][0]


@pytest.fixture(scope="session")
def copied_marts(demo):
    """The demo's marts and nothing else, shuffled, in memory."""
    with duckdb.connect() as connection:
        names = demo.sql("select table_name from duckdb_tables() where starts_with(table_name, 'endcap__')").fetchall()
        for (name,) in names:
            connection.register("rows", demo.table(name).to_arrow_table())
            connection.execute(f"create table {name} as from rows order by hash(rows)")
        yield connection


@pytest.fixture
def shop(copied_marts):
    """Those marts, for one test to change."""
    copied_marts.begin()
    yield copied_marts
    copied_marts.rollback()
