"""Reading the marts. They can be huge, so each query cuts its list down in SQL."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace as Row
from typing import Any

import duckdb

from endcap.errors import InputError

SMALLEST_GROUP = 10  # reports get forwarded, so nothing in one describes fewer people


class Marts:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def rows(self, query: str, *parameters: Any) -> list[Row]:
        result = self._connection.execute(query, parameters)
        names = [column[0] for column in result.description]
        return [Row(**dict(zip(names, values, strict=True))) for values in result.fetchall()]

    def stream(self, query: str, batch_rows: int) -> Any:
        """As a reader of Arrow batches."""
        return self._connection.sql(query).to_arrow_reader(batch_rows)

    def first(self, query: str) -> Row | None:
        return next(iter(self.rows(query)), None)

    def setting(self, name: str) -> Any:
        return self.rows("select max(value) as value from endcap__settings where setting_name = ?", name)[0].value


def grouped(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    """Groups keep the rows' order. A key with no rows gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, key)].append(row)
    return groups


def column(rows: Iterable[Row], name: str) -> list[Any]:
    return [getattr(row, name) for row in rows]


def connect(database: Path) -> duckdb.DuckDBPyConnection:
    """Read-only, and within the memory that the bundled profile allows a build."""
    try:
        connection = duckdb.connect(database, read_only=True)
        return connection.execute("set memory_limit = ?", [os.environ.get("ENDCAP_MEMORY_LIMIT", "3GB")])
    except duckdb.Error as error:
        raise InputError(f"cannot open {database} as a DuckDB database: {str(error).splitlines()[0]}") from None


@contextmanager
def open_marts(database: Path, schema: str | None = None) -> Iterator[Marts]:
    with connect(database) as connection:
        query = "select table_schema from information_schema.tables where table_name = 'endcap__methods' order by 1"
        schemas = [name for (name,) in connection.sql(query).fetchall() if schema in (None, name)]
        if not schemas:
            place = f"the schema {schema} of {database}" if schema else database
            raise InputError(f"{place} has no table endcap__methods. Run `dbt build` or `endcap run` first.")
        if len(schemas) > 1:
            raise InputError(f"{database} has endcap's tables in {' and '.join(schemas)}. Choose one with --schema.")
        connection.execute("set schema = ?", ['"' + schemas[0].replace('"', '""') + '"'])
        yield Marts(connection)
