"""The database holds pseudonyms, so a list's real addresses are read again from the user's own inputs."""

import json
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path

from duckdb import DuckDBPyConnection

from endcap.errors import InputError
from endcap.inputs import ids, prepare_inputs
from endcap.inputs.layout import Reader
from endcap.postgres import URL
from endcap.warehouse import read_settings

WITH_PEOPLE = ("transactions", "orders", "customers", "events", "identities")
IS_PSEUDONYM = "regexp_full_match(address, '[0-9a-f]{64}')"


def reveal(connection: DuckDBPyConnection, moved: Mapping[str, str], scratch: Path) -> None:
    """Puts the address in place of each pseudonym in the table `assigned`. `moved` has inputs' new paths."""
    if not connection.sql(f"from assigned where {IS_PSEUDONYM} limit 1").fetchall():
        return
    [(written, working_folder)] = connection.sql(
        "select request, working_folder from results.stg_endcap__sources, results.raw_endcap__inputs limit 1"
    ).fetchall()
    request, settings = json.loads(written), read_settings(connection.table("results.stg_endcap__settings"))
    given = {name: {"path": path if URL.match(path) else str(Path(path).absolute())} for name, path in moved.items()}
    sources = {name: source for name, source in (request["sources"] | given).items() if name in WITH_PEOPLE}
    request |= {"sources": sources, "folder": str(scratch / "inputs")}

    reader = Reader(connection, settings, request["vocabulary"], scratch)
    with chdir(working_folder if Path(working_folder).is_dir() else "."):
        prepared = prepare_inputs(connection, json.dumps(request), settings, reveals=True)
        queries = [query for name, query in prepared.select("input_name, query").fetchall() if name in WITH_PEOPLE]
        everyone = " union ".join(f"select customer_id as written from ({query})" for query in queries)
        connection.execute(f"""
            create temporary table addresses as
            select {ids.id_value("written", "person", reader)} as pseudonym, min(written) as written
            from ({everyone}) group by all
        """)
    lost = reader.value(
        f"select count(*) from assigned anti join addresses on address = pseudonym where {IS_PSEUDONYM}"
    )
    if lost:
        raise InputError(
            f"{lost} of the list's people are not in the inputs any more, or the key has changed. "
            "Give the files of the last run, as with --transactions, or run again."
        )
    connection.execute("update assigned set address = written from addresses where address = pseudonym")
