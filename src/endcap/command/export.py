"""Writes the marts as files."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from endcap.sql import as_cell, identifier


def export_marts(connection: DuckDBPyConnection, folder: Path, file_format: str) -> None:
    """One file per mart that has rows. DuckDB sorts and writes it, spilling to disk where it must."""
    folder.mkdir()
    marts = connection.sql("select table_name from duckdb_tables() where starts_with(table_name, 'endcap__')")
    for (name,) in marts.fetchall():
        if not len(connection.table(name).limit(1)):
            continue
        rows, path = connection.table(name).order("all"), str(folder / f"{name}.{file_format}")
        if file_format == "parquet":
            rows.to_parquet(path)
        else:
            columns = [
                f"{as_cell(column)} as {column}" if kind == "VARCHAR" else column
                for column, kind in zip(map(identifier, rows.columns), map(str, rows.types), strict=True)
            ]
            rows.select(", ".join(columns)).to_csv(path)
