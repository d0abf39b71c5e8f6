"""Brands are analysed apart, so Python holds a block of them at a time however many there are."""

import tempfile
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.parquet as pq

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

BLOCK_ROWS = 500_000


def by_brand(*relations: "DuckDBPyRelation", block_rows: int = BLOCK_ROWS) -> Iterator[list[pa.Table]]:
    """Each relation's rows for the same few brands, sorted by every column. Empty relations give one empty block."""
    brands = reduce(lambda one, other: one.union(other), (relation.select("brand") for relation in relations))
    blocks = brands.aggregate("brand, count(*) as row_count").select(
        f"brand, cast((sum(row_count) over (order by brand) - row_count) // {block_rows} as int) as block"
    )
    numbers = [number for (number,) in blocks.select("block").distinct().order("block").fetchall()]
    with tempfile.TemporaryDirectory() as folder:
        files = [(str(Path(folder) / f"{place}.parquet"), relation) for place, relation in enumerate(relations)]
        for path, relation in files:
            numbered = relation.join(blocks.set_alias("blocks"), "brand")
            numbered.select("block", *relation.columns).order("all").write_parquet(path)
        for number in numbers or [0]:
            yield [pq.read_table(path, columns=each.columns, filters=[("block", "=", number)]) for path, each in files]
