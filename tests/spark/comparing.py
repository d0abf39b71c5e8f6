"""Holds one database's marts against another's."""

import duckdb
import pandas as pd


def rows(database, query):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(query).fetchall()


def marts(database):
    """Each mart that is a table, with its columns' names, types and not-null constraints."""
    query = """
        select table_name, list((column_name, data_type, is_nullable) order by column_index)
        from duckdb_columns() semi join duckdb_tables() using (table_oid)
        where starts_with(table_name, 'endcap__')
        group by table_name
    """
    return dict(rows(database, query))


def in_order(connection, mart, columns):
    exact = [f'"{name}"' for name, kind, _ in columns if kind not in ("DOUBLE", "FLOAT")]
    rounded = [f'round("{name}", 6)' for name, kind, _ in columns if kind in ("DOUBLE", "FLOAT")]
    where = "setting_name != 'endcap_hand_off'" if mart == "endcap__settings" else "true"
    return connection.table(mart).filter(where).order(", ".join(exact + rounded)).df()


def assert_same_marts(alone, finished, subtests):
    columns_by_mart = marts(alone)
    assert len(columns_by_mart) > 50
    assert marts(finished) == columns_by_mart
    with duckdb.connect(alone, read_only=True) as one, duckdb.connect(finished, read_only=True) as other:
        for mart, columns in columns_by_mart.items():
            with subtests.test(mart):
                expected = in_order(one, mart, columns)
                assert len(expected) or mart == "endcap__propensity_study"  # off by default
                pd.testing.assert_frame_equal(in_order(other, mart, columns), expected, rtol=1e-9, atol=1e-12)
