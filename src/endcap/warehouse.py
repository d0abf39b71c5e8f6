"""What passes between dbt's Python models and the library."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pyarrow as pa

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyRelation


def read_settings(relation: "DuckDBPyRelation") -> dict[str, Any]:
    """The vars held by int_endcap__settings, named without their `endcap_` prefix."""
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
