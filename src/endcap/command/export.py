"""Writes the marts as files."""

from pathlib import Path

from duckdb import DuckDBPyConnection

FORMULA_START = r"^([\s]*[=+\-@]|[\t\r])"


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
            columns = [as_cell(column, str(kind)) for column, kind in zip(rows.columns, rows.types, strict=True)]
            rows.select(", ".join(columns)).to_csv(path)


def as_cell(column: str, kind: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if kind != "VARCHAR":
        return f'"{column}"'
    return rf"""regexp_replace("{column}", '{FORMULA_START}', '''\1') as "{column}" """
