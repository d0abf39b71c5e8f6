"""Prepares every input once a run: finds its files, reads it or its preset, and leaves a query for staging."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from endcap.campaigns.records import RECORDS_VARIABLE, read_records
from endcap.errors import InputError
from endcap.inputs import ids, presets
from endcap.inputs.continuation import fill_down
from endcap.inputs.layout import Layout, Part, Reader
from endcap.inputs.overlaps import supersede
from endcap.inputs.reading import Reading, read
from endcap.inputs.sources import Source
from endcap.postgres import Snapshots
from endcap.sql import literal

NOTHING = Part("nothing", "(select 1 where false)", [])


def prepare_inputs(
    connection: DuckDBPyConnection, request: str, settings: Mapping[str, Any], reveals: bool = False
) -> DuckDBPyRelation:
    """A row for each input, with its `query` and a `note` for the user. `request` is from stg_endcap__sources."""
    asked = json.loads(request)
    folder = Path(asked["folder"]).resolve()
    rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, mode=0o700)
    sources = {name: Source(**source) for name, source in asked["sources"].items() if source}
    if asked["is_demo"]:
        sources = _demo_sources(connection) | sources

    with TemporaryDirectory(dir=folder) as scratch, Snapshots() as snapshots:
        reader = Reader(connection, settings, asked["vocabulary"], Path(scratch), snapshots, reveals)
        ids.lend_key(reader)
        try:
            rows = list(_prepare(sources, asked["customer_attributes"], folder, reader))
        except duckdb.Error as error:
            raise InputError(_cause(error)) from None
        if records := os.environ.get(RECORDS_VARIABLE):
            recorded = reader.stored(read_records(Path(records), connection), folder / "campaign_records.parquet")
            rows = [
                (name, f"from ({query}) union all by name from {recorded}" if name == "campaigns" else query, note)
                for name, query, note in rows
            ]
    values = ", ".join(f"({literal(name)}, {literal(query)}, {literal(note)})" for name, query, note in rows)
    return connection.sql(
        f"select input_name, query, nullif(note, '') as note, {literal(str(Path.cwd()))} as working_folder "
        f"from (values {values}) t(input_name, query, note)"
    )


def _prepare(
    sources: Mapping[str, Source], customer_attributes: Mapping[str, bool], folder: Path, reader: Reader
) -> Iterator[tuple[str, str, str]]:
    from_presets = presets.parts_by_input(sources, reader)
    for name in reader.vocabulary["inputs"]:
        layout = _layout(name, customer_attributes, reader)
        source = None if name in from_presets else sources.get(name)
        if not source and name not in from_presets:
            yield name, read([NOTHING], Layout(name, layout.columns, []), reader).query, ""
            continue
        reading = read(source.parts(layout, reader) if source else [from_presets[name]], layout, reader)
        note = _note(reading, layout) if source else ""
        if source and source.is_parquet and reading.is_clean and _stands_as_it_is(reading, name, source, reader):
            yield name, _in_place(reading, source, reader), note
        else:
            query, layout_note = _copied(reading, name, folder, reader)
            yield name, query, f"{note} {layout_note}".strip()


def _layout(name: str, customer_attributes: Mapping[str, bool], reader: Reader) -> Layout:
    declared = reader.vocabulary["inputs"][name]
    mapping = {
        column: headers if isinstance(headers, list) else [] if headers is None else [headers]
        for column, headers in reader.settings["columns"].get(name, {}).items()
    }
    keeps_every_column = declared.get("other_columns") == "all"
    renamed = {column: True for column in mapping if column not in declared["columns"] and keeps_every_column}
    attributes = customer_attributes if declared.get("other_columns") == "named" else renamed
    return Layout(name, declared["columns"], declared["required"], mapping, attributes, keeps_every_column)


def _stands_as_it_is(reading: Reading, name: str, source: Source, reader: Reader) -> bool:
    return len(source.files(name, reader)) == 1 or not supersede(f"({reading.query})", name, reader)


def _in_place(reading: Reading, source: Source, reader: Reader) -> str:
    """Clean Parquet stays where it is. Only the files that were found clean may be read by casts alone."""
    stamp = f"select concat_ws(' ', count(*), sum(size), sum(epoch_us(last_modified))) from read_blob({source.pattern})"
    changed = literal(
        f"endcap: {source.path} has changed since it was staged. Run dbt again from raw_endcap__inputs on."
    )
    return f"""
        /* read in place */
        select * from ({reading.query}) where if(({stamp}) = {literal(reader.value(stamp))}, true, error({changed}))
    """


def _copied(reading: Reading, name: str, folder: Path, reader: Reader) -> tuple[str, str]:
    """The query for the copy, and a note if lines were filled in. Each step rewrites the one file."""
    path, note = folder / f"{name}.parquet", ""
    rows = reader.stored(reading.query, path)
    if name == "transactions" and (filled := fill_down(rows, reader)):
        gaps = f"select count_if(basket_id is null) + count_if(purchased_at is null) from {rows}"
        gaps_before = reader.value(gaps)
        reader.stored(filled, path)
        if reader.value(gaps) < gaps_before:
            note = "Lines that lack their order's number or date took those of the line above."
    if once_each := supersede(rows, name, reader):
        reader.stored(once_each, path)
    return f"select * from {rows}", note


def _note(reading: Reading, layout: Layout) -> str:
    """An unmapped quantity or store changes results without any error, so say what was passed over."""
    if not (reading.unused and reading.absent) or layout.attributes or layout.keeps_every_column:
        return ""
    return (
        f"these columns of {layout.name} are not used: {', '.join(reading.unused)}. "
        f"If one of them is {', '.join(reading.absent)}, map it."
    )


def _demo_sources(connection: DuckDBPyConnection) -> dict[str, Source]:
    from endcap.demo import demo_inputs  # only the demo needs pandas, which is slow to import

    tables = demo_inputs()
    for name, table in tables.items():
        connection.register(f"endcap_demo_{name}", table)
    return {name: Source(relation=f"endcap_demo_{name}") for name in tables}


def _cause(error: duckdb.Error) -> str:
    """DuckDB's message, without its excerpt of our SQL."""
    return re.split(r"\s*LINE \d+:", str(error))[0].rpartition("endcap: ")[2]
