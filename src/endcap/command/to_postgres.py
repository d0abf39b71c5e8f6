"""Copies the marts to PostgreSQL in one transaction.

Rows are deleted and appended in place. That keeps users' views and grants, and, unlike TRUNCATE or a rename, neither
blocks a reader nor shows an empty table to one whose snapshot is older.
"""

from pathlib import Path

from endcap import postgres
from endcap.command.project import Mart, marts
from endcap.errors import InputError
from endcap.report.marts import Marts, open_marts
from endcap.sql import identifier, literal

MARK = "Published by endcap."  # ends the comment on each table that a later publishing may replace
BATCH_ROWS = 100_000
TYPES = {
    **{name: name.lower() for name in ("BOOLEAN", "SMALLINT", "INTEGER", "BIGINT", "DATE")},
    **{"VARCHAR": "text", "FLOAT": "real", "DOUBLE": "double precision", "TIMESTAMP": "timestamp without time zone"},
    **{"VARCHAR[]": "text[]", "INTEGER[]": "integer[]"},
}


def publish(database: Path, url: str, schema: str, from_schema: str | None = None) -> dict[str, int]:
    """Returns each mart's number of rows."""
    with open_marts(database, from_schema) as source, postgres.connect(url) as server:
        server.run("set local standard_conforming_strings = on; set local lock_timeout = '10min'")
        server.rows(f"select pg_advisory_xact_lock(hashtext({literal('endcap ' + schema)}))::text")
        if not server.rows(f"select 1 from pg_namespace where nspname = {literal(schema)}"):
            server.run(f"create schema {identifier(schema)}")
        comments = dict(
            server.rows(f"""
                select relname::text, coalesce(obj_description(pg_class.oid, 'pg_class'), '')
                from pg_class join pg_namespace on relnamespace = pg_namespace.oid where nspname = {literal(schema)}
            """)
        )
        tables = source.rows("select table_name from duckdb_tables() where schema_name = current_schema() order by 1")
        names = [row.table_name for row in tables if row.table_name in marts()]
        if theirs := [name for name in names if not comments.get(name, MARK).endswith(MARK)]:
            raise InputError(f"{schema}.{theirs[0]} was not published by endcap. Rename it, or choose another schema.")

        # A mart that this database lacks is emptied, as its rows are from another run.
        for name in (name for name, comment in sorted(comments.items()) if name in marts() and comment.endswith(MARK)):
            server.run(f"delete from {identifier(schema)}.{identifier(name)}")
        counts = {name: _copy(source, server, schema, name, marts()[name]) for name in names}
        server.commit()
    return counts


def _copy(source: Marts, server: postgres.Server, schema: str, name: str, mart: Mart) -> int:
    table = f"{identifier(schema)}.{identifier(name)}"
    found = source.rows(f"describe {name}")
    types = {row.column_name: TYPES.get(row.column_type, "json") for row in found}
    is_new = _fit_columns(server, table, types)

    key = ", ".join(map(identifier, mart.key)) if set(mart.key) <= set(types) else ""
    values = (
        f"to_json({identifier(each)})::varchar as " * (kind == "json") + identifier(each)
        for each, kind in types.items()
    )
    # In the key's order, each row is added at the end of the index.
    server.append(
        schema, name, source.stream(f"select {', '.join(values)} from {name} {key and 'order by ' + key}", BATCH_ROWS)
    )

    statements = [f"comment on table {table} is {literal(f'{mart.description} {MARK}')}", f"analyze {table}"]
    statements += [
        f"comment on column {table}.{identifier(each)} is {literal(mart.columns.get(each, ''))}" for each in types
    ]
    if is_new and key:
        may_be_null = any(row.null == "YES" for row in found if row.column_name in mart.key)
        statements.append(f"alter table {table} add {'unique' if may_be_null else 'primary key'} ({key})")
    server.run("; ".join(statements))
    return source.rows(f"select count(*) as count from {name}")[0].count


def _fit_columns(server: postgres.Server, table: str, types: dict[str, str]) -> bool:
    """Makes the table, or adds and retypes columns after an upgrade. Returns whether it is new."""
    held = dict(
        server.rows(f"""
            select attname::text, format_type(atttypid, null) from pg_attribute
            where attrelid = to_regclass({literal(table)}) and attnum > 0 and not attisdropped
        """)
    )
    if not held:
        server.run(f"create table {table} ({', '.join(f'{identifier(name)} {kind}' for name, kind in types.items())})")
        return True
    for name, kind in types.items():
        if name not in held:
            server.run(f"alter table {table} add {identifier(name)} {kind}")
        elif held[name] != kind:
            server.run(f"alter table {table} alter {identifier(name)} type {kind} using null")
    return False
