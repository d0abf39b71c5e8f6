"""Lets the report read a database of format 1, which lacks some of today's marts and columns."""

from endcap.command.project import marts as declared_marts
from endcap.report.marts import Marts, grouped
from endcap.sql import identifier

METHODS_OF_FORMAT_1 = {"browse_effect", "upsell", "next_purchase", "decision_tree", "propensity"}
# Format 1 has no line of its own, so it gets that of today's default: 1% of a category may be lost.
ADDED = {
    "endcap__delist_ranking": """,
        delist_rank is not null and not exists (
            from {place}.endcap__range_curve as curve
            where curve.tree_id = stored.tree_id and removed_count <= delist_rank and share_kept < 0.99
        ) as is_recommended"""
}


def upgrade(marts: Marts) -> None:
    """Temporary views show what it lacks as null, or as empty. The file is not changed."""
    if {getattr(row, "method", None) for row in marts.rows("from endcap__methods")} != METHODS_OF_FORMAT_1:
        return
    held = marts.rows(
        "from duckdb_columns() where database_name = current_database() and schema_name = current_schema()"
    )
    place, by_table = (
        f"{identifier(held[0].database_name)}.{identifier(held[0].schema_name)}",
        grouped(held, "table_name"),
    )
    for name, mart in declared_marts().items():
        nulls = ", ".join(f"null::{kind} as {identifier(column)}" for column, kind in mart.types.items())
        added = ADDED.get(name, "").format(place=place)
        stored = f"union all by name select *{added} from {place}.{name} as stored" if by_table[name] else ""
        marts.rows(f"create temporary view {name} as select {nulls} where false {stored}")
