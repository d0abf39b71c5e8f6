"""The one place that knows PostgreSQL's driver. libpq finds the password, in PGPASSWORD or its usual files."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from endcap.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

URL = re.compile(r"\s*postgres(ql)?://", re.IGNORECASE)


class Server:
    """One connection, in one transaction, which is rolled back unless it is committed."""

    def __init__(self, connection: Any) -> None:
        self._connection, self._cursor = connection, connection.cursor()
        self.commit = connection.commit

    def run(self, statement: str) -> None:
        """One or several, with no result. The cursor's `executescript` would commit first."""
        with self._connection.cursor() as cursor:
            cursor.adbc_statement.set_sql_query(statement)
            cursor.adbc_statement.execute_update()

    def rows(self, query: str) -> list[tuple]:
        return self._cursor.execute(query).fetchall()

    def stream(self, query: str) -> "pa.RecordBatchReader":
        return self._cursor.execute(query).fetch_record_batch()

    def append(self, schema: str, table: str, rows: "pa.RecordBatchReader") -> None:
        self._cursor.adbc_ingest(table, rows, mode="append", db_schema_name=schema)

    def close(self) -> None:
        self._cursor.close()


@contextmanager
def connect(url: str) -> Iterator[Server]:
    """Whatever the server or the connection does wrong inside the block becomes one message."""
    check_url(url)
    try:
        from adbc_driver_postgresql import dbapi
    except ImportError:
        raise InputError(
            "PostgreSQL needs its driver. Install it with: pip install 'adbc-driver-postgresql>=1.13'"
        ) from None
    try:
        connection = dbapi.connect(url)
        server = Server(connection)
        try:
            yield server
        finally:
            for each in (server, connection):
                with suppress(dbapi.Error):  # a lost connection cannot roll back, and the server does so itself
                    each.close()
    except (dbapi.Error, OSError) as error:
        if isinstance(error, OSError) and "[libpq]" not in str(error):
            raise
        raise InputError(f"PostgreSQL at {url}: {_cause(error)}") from None


class Snapshots(ExitStack):
    """A connection for each URL, so that all of its inputs are read as they stood at one moment."""

    def __init__(self) -> None:
        super().__init__()
        self._servers: dict[str, Server] = {}

    def of(self, url: str) -> Server:
        if url not in self._servers:
            self._servers[url] = self.enter_context(connect(url))
            self._servers[url].run("set transaction isolation level repeatable read, read only")
        return self._servers[url]


def check_url(url: str) -> None:
    """A URL is shown in messages, and kept in the settings table and in dbt's compiled SQL."""
    if not URL.match(url):
        raise InputError("a PostgreSQL URL has the form postgresql://USER@HOST:PORT/DATABASE.")
    if re.search(r"://[^/@:]*:[^/]*@|[?&](ssl)?password=", unquote(url), re.IGNORECASE):
        raise InputError("a PostgreSQL URL holds a password. Take it out, and put it in PGPASSWORD or ~/.pgpass.")


def _cause(error: Exception) -> str:
    """The server's own words, without the driver's and without our SQL."""
    text = re.split(r"Query was:|\n\s*(?:LINE \d+:|CONTEXT:|connection to server at)|\. SQLSTATE", str(error))[0]
    return " ".join(re.split(r"(?:ERROR|FATAL):|\[libpq\]", text)[-1].split()).rstrip(".") + "."
