"""The whole build on Complete Journey, on larger shops, and on shops of awkward shapes."""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import duckdb
import shops
from carts import time_carts
from harness import Timing, report, run_endcap

EVERYTHING = "package:endcap"


def time_build(
    title: str, write_shop: Callable[[Path], shops.Settings], select: str = EVERYTHING, command: str = "run"
) -> Timing:
    with tempfile.TemporaryDirectory() as name:
        build = run_endcap(select, Path(name), command, **write_shop(Path(name)))
        slowest = sorted(build.model_seconds.items(), key=lambda item: -item[1])[:8]
        print(f"\n{title}: a database of {build.database.stat().st_size / 2**20:,.0f} MB")
        print("  parts:", ", ".join(f"{part} {seconds:.1f} s" for part, seconds in build.part_seconds.items()))
        print(f"  counts: {build.counting_seconds:.1f} s")
        print("  slowest:", ", ".join(f"{model} {seconds:.1f} s" for model, seconds in slowest))
        print("  most rows:", ", ".join(f"{table} {rows:,}" for table, rows in longest_tables(build.database)))
        if select == EVERYTHING:
            time_carts(build.database)
    return build.timing


def longest_tables(database: Path) -> list[tuple[str, int]]:
    with duckdb.connect(database, read_only=True) as db:
        return db.sql("select table_name, estimated_size from duckdb_tables() order by 2 desc limit 20").fetchall()


def compare_sizes(*sizes: float, command: str = "run") -> None:
    timings = {
        f"{times:g}x": time_build(f"{times:g}x", partial(shops.complete_journey, times=times), command=command)
        for times in sizes
    }
    report(f"dbt {command}, at multiples of Complete Journey", timings)


def whole_build() -> None:
    compare_sizes(1, command="build")


def growth() -> None:
    compare_sizes(1, 10)


def hundred_million_lines() -> None:
    compare_sizes(68.5)


def many_customers() -> None:
    shapes = {f"{count:,} customers": partial(shops.occasional_customers, count=count) for count in (50_000, 500_000)}
    report("Simulated customers", {title: time_build(title, shape) for title, shape in shapes.items()})


def awkward_shapes() -> None:
    shapes: list[Callable[[Path], shops.Settings]] = [
        shops.one_product_in_every_basket,
        shops.robot_visitor,
        shops.one_large_category,
        shops.many_products,
    ]
    report("Awkward shapes", {shape.__name__: time_build(shape.__name__, shape) for shape in shapes})


def spill(times: float = 10, limit: str = "500MB") -> None:
    """The counts, with DuckDB's memory well under the size of the data."""
    with patch.dict(os.environ, ENDCAP_MEMORY_LIMIT=limit):
        timing = time_build(f"{times:g}x in {limit}", partial(shops.complete_journey, times=times), "tag:counts")
    report(f"The counts, with DuckDB held to {limit}", {f"{times:g}x": timing})
