"""Times `endcap run` from CSV files, and the report alone, on a small and a large simulated shop.

python benchmarks/command.py [CUSTOMERS]    # 50,000 by default, against a fiftieth as many
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import fields
from functools import partial
from pathlib import Path

import duckdb
import pyarrow.csv
from harness import Timing, report, run_peer

from endcap.demo import Shop, simulate, truth

INPUTS = [field.name for field in fields(Shop)]


def write_shop(folder: Path, customers: int) -> None:
    shop = simulate(scale=customers / truth.CUSTOMERS)
    for name in INPUTS:
        pyarrow.csv.write_csv(getattr(shop, name), folder / f"{name}.csv")


def time_command(*arguments: str | Path) -> Timing:
    command = [Path(sys.executable).with_name("endcap"), *arguments]
    return run_peer(partial(subprocess.check_call, command, stdout=subprocess.DEVNULL))[0]


def time_shop(folder: Path, customers: int) -> tuple[Timing, Timing]:
    """The whole command, then the report alone."""
    run_peer(write_shop, folder, customers)  # in a process of its own, so that its memory is not counted
    database, page = folder / "endcap.duckdb", folder / "alone.html"
    whole = time_command("run", "--out", folder, *(f"--{name}={folder / name}.csv" for name in INPUTS))
    alone = time_command("report", database, "--out", page)

    with duckdb.connect(database, read_only=True) as connection:
        idle = connection.sql("select method, reason from endcap__methods where not has_run").fetchall()
        [(rows,)] = connection.sql(
            "select sum(row_count) from endcap__data_quality where outcome != 'noted'"
        ).fetchall()
    assert not idle, idle
    assert page.read_bytes() == (folder / "report.html").read_bytes()
    print(f"{customers:,} customers: {rows:,} input rows, and a report of {page.stat().st_size / 1e6:.1f} MB")
    return whole, alone


def main(customers: int = 50_000) -> None:
    runs, reports = {}, {}
    for size in (customers // 50, customers):
        label = f"{size:,} customers"
        with tempfile.TemporaryDirectory() as folder:
            runs[label], reports[label] = time_shop(Path(folder), size)
    report("endcap run on a simulated year as CSV: copying, all five methods, tests and the report", runs)
    report("endcap report on those databases", reports)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("customers", type=int, nargs="?", default=50_000)
    main(parser.parse_args().customers)
