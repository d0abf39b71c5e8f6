"""Moves a method's results into the database that will be published, and leaves its working tables behind."""

from pathlib import Path

import duckdb

from endcap.sql import identifier, literal

LEFT_BEHIND = """
    select if(table_type = 'VIEW', 'view', 'table'), table_name from information_schema.tables
    where table_catalog = 'built' and (
        not regexp_matches(table_name, '^(endcap__|int_endcap__served_)')
        or table_name in (select table_name from duckdb_tables() where database_name = 'shared')
    )
"""
# Each method's run marks its own rows of endcap__methods.
MARK_AS_RUN = """
    update endcap__methods set has_run = marked.has_run, reason = marked.reason
    from (from built.endcap__methods except from shared.endcap__methods) as marked
    where endcap__methods.method = marked.method
"""


def gather(database: Path, built: Path, shared: Path, memory: int) -> None:
    """`built` began as a copy of `shared`."""
    with duckdb.connect(database, config={"memory_limit": f"{memory}B", "fsync_mode": "none"}) as connection:
        connection.execute(
            f"attach {literal(str(built))} as built; attach {literal(str(shared))} as shared (read_only)"
        )
        connection.execute(MARK_AS_RUN)
        drops = [f"drop {kind} built.{identifier(name)}" for kind, name in connection.sql(LEFT_BEHIND).fetchall()]
        connection.execute(f"begin; {'; '.join(drops)}; commit")
        connection.execute(f"copy from database built to {identifier(database.stem)}")
