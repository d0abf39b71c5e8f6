"""How the next-purchase build grows with the customers, on eight weeks of the simulated shop."""

import os
import tempfile
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
from harness import Timing, report, run_endcap, run_peer
from shops import Settings

from endcap.demo import simulate, truth

DAYS = 56
INPUTS = ("transactions", "products", "customers")


def write_shop(folder: Path, customers: int) -> None:
    shop = simulate(scale=customers / truth.CUSTOMERS, days=DAYS)
    for name in INPUTS:
        pq.write_table(getattr(shop, name), folder / f"{name}.parquet")


def time_build(customers: int) -> Timing:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_peer(write_shop, folder, customers)  # in a process of its own, so that its memory is not counted
        inputs: Settings = {name: folder / f"{name}.parquet" for name in INPUTS}
        build = run_endcap("+tag:next_purchase", folder, **inputs)
        with duckdb.connect(build.database, read_only=True) as db:
            [(served, rows)] = db.sql(
                "select count(distinct customer_id), count(*) from endcap__next_purchases"
            ).fetchall()
    slowest = sorted(build.model_seconds.items(), key=lambda item: -item[1])[:3]
    print(f"{customers:,} customers: {served:,} contactable buyers, {rows:,} rows")
    print("  slowest:", ", ".join(f"{model} {seconds:.1f} s" for model, seconds in slowest))
    return build.timing


def main(largest: int = 500_000) -> None:
    limit = os.environ.setdefault("ENDCAP_MEMORY_LIMIT", "2GB")  # DuckDB's part; it spills beyond that
    timings = {f"{size:,} customers": time_build(size) for size in (largest // 10, largest)}
    report(f"Next purchase, simulated, with DuckDB held to {limit}", timings)
