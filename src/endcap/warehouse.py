"""What passes between dbt's Python models and the library."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pyarrow as pa

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyRelation

Block: TypeAlias = pa.Table | pa.RecordBatch
BUNDLE_RECORDS = 8  # to a row. More would leave DuckDB too few rows to share among its threads


def read_settings(relation: "DuckDBPyRelation") -> dict[str, Any]:
    """The vars held by stg_endcap__settings, named without their `endcap_` prefix."""
    [(settings,)] = relation.select("settings").fetchall()
    return json.loads(settings)


def to_table(columns: "pd.DataFrame | Mapping[str, Any]", schema: pa.Schema) -> pa.Table:
    """The schema's columns as Arrow. NaN becomes null, and empty columns keep their types."""
    arrays = [
        pa.array(columns[field.name], from_pandas=True).cast(field.type)
        if len(columns[field.name])
        else pa.array([], field.type)
        for field in schema
    ]
    return pa.table(arrays, schema=schema)


def spool(blocks: Iterable[Block], schema: pa.Schema | None = None) -> pa.RecordBatchReader:
    """The blocks as one result, which waits on disk. Without a schema there must be a first block to take it from.

    dbt cannot write a model's rows while the connection is still reading the rows that they come from.
    """
    blocks = iter(blocks)
    if schema is None:
        first = next(blocks)
        blocks, schema = chain([first], blocks), first.schema
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the reader keeps it open)
    with pa.ipc.new_stream(file, schema) as writer:
        for block in blocks:
            writer.write(block)
    file.seek(0)
    return pa.ipc.open_stream(file)


def bundle(blocks: Iterable[tuple[str, Block]], parts: Mapping[str, pa.Schema]) -> pa.RecordBatchReader:
    """Several tables as the one that a Python model may return, so that the work behind them is done once.

    Each part is a column of short lists of records, and each row fills one of them. A null list takes no room, where a
    null record would take as much as any. The macro `part_of` gives a part back as a table.
    """
    schema = pa.schema({name: pa.list_(pa.struct(part)) for name, part in parts.items()})

    def batches() -> Iterator[pa.RecordBatch]:
        for name, block in blocks:
            for batch in pa.table(block).cast(parts[name]).to_batches():
                starts = np.r_[0 : len(batch) : BUNDLE_RECORDS, len(batch)].astype(np.int32)
                lists = pa.ListArray.from_arrays(starts, batch.to_struct_array())
                columns = [lists if each.name == name else pa.nulls(len(lists), each.type) for each in schema]
                yield pa.record_batch(columns, schema=schema)

    return spool(batches(), schema)


def part_of(bundled: "DuckDBPyRelation", name: str) -> "DuckDBPyRelation":
    return bundled.select(f"unnest({name}, max_depth := 2)")
