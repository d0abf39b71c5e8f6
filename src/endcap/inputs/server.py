"""Reads an input from PostgreSQL. It is written URL#TABLE or URL#QUERY."""

import re

import pyarrow.parquet as pq

from endcap.errors import InputError
from endcap.inputs.headers import match_columns
from endcap.inputs.layout import Column, Layout, Part, Reader, read_copies
from endcap.sql import identifier

# The types that arrive as themselves. Any other comes as its text, or as a double where a number is wanted.
PLAIN_TYPES = {"smallint", "integer", "bigint", "real", "double precision", "boolean", "text", "character varying"}
PLAIN_TYPES |= {"date", "timestamp without time zone", "timestamp with time zone"}


def read_table(written: str, layout: Layout, reader: Reader) -> Part:
    """Only the columns in use leave the server. The part has the others as nulls, for notes on their names."""
    url, _, what = (each.strip() for each in written.partition("#"))
    if not what:
        raise InputError(f"endcap_{layout.name} names no table. Write {url}#TABLE, or a query after the #.")
    is_query = re.match(r"\(|(select|with|values)\s", what, re.IGNORECASE)
    server, rows = reader.snapshots.of(url), f"({what.rstrip(';')}\n)" if is_query else f"(select * from {what})"

    names = server.stream(f"select * from {rows} as given limit 0").read_all().column_names
    typed = ", ".join(f"pg_typeof(given.{identifier(name)})::text" for name in names)
    [types] = server.rows(f"select {typed} from (select 1) as one left join {rows} as given on false")
    match = match_columns(Part(layout.name, "", [Column(name, "VARCHAR") for name in names]), layout, reader.vocabulary)
    used = {each.name for sources in (*match.columns.values(), *match.attributes.values()) for each in sources}
    numbers = {
        each.name for column, kind in layout.columns.items() if kind == "number" for each in match.columns[column]
    }

    def value(name: str, kind: str) -> str:
        is_number = name in numbers and kind in ("numeric", "money")
        cast = "" if kind in PLAIN_TYPES else "::numeric::float8" if is_number else "::text"
        return f"given.{identifier(name)}{cast} as {identifier(name)}"

    wanted = ", ".join(value(name, kind) for name, kind in zip(names, types, strict=True) if name in used)
    batches, copy = server.stream(f"select {wanted} from {rows} as given"), reader.new_file()
    with pq.ParquetWriter(copy, batches.schema, compression="lz4", use_dictionary=False) as writer:
        for batch in batches:
            writer.write(batch)
    columns = ", ".join(("" if name in used else "null::varchar as ") + identifier(name) for name in names)
    relation = f"(select {columns} from {read_copies([copy])})"
    return Part(layout.name, relation, reader.columns_of(relation))
