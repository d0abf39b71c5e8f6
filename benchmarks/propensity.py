"""Window features against pandas, on a simulated log shaped like that of Silva (2014).

python benchmarks/propensity.py [SIZE]    # 1 is the thesis's size: 20M events and 900,000 visitors
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from harness import report, run_endcap, run_peer
from propensity_pandas import window_features

from endcap.propensity import features, tables

AS_OF = pd.Timestamp("2014-01-01")
DAYS = 210
EVENT_SHARES = {"category_view": 0.774, "view": 0.218, "cart": 0.007, "purchase": 0.001}
KEYS = ["cutoff_at", "customer_id"]
COMPARED_IDS_END = "00"  # one visitor in 256 is compared value by value
# No sampling, and a model that needs every feature of the live visitors too.
EVERY_ROW = {"propensity_step_days": 7, "propensity_training_rows": 10_000_000, "propensity_model": "thesis_forest"}


def write_log(path: Path, event_count: int) -> None:
    """22 events a visitor, in visits of about eight. A few visitors come often."""
    random = np.random.default_rng(0)
    visitor_count, visit_count = round(event_count * 0.045), event_count // 8
    returning = random.random(visit_count - visitor_count) ** 3 * visitor_count
    visitor_of_visit = np.concatenate([np.arange(visitor_count), returning.astype(int)])
    visit = random.integers(0, visit_count, event_count)
    age = random.integers(3600, DAYS * 86400, visit_count)[visit] - random.integers(0, 600, event_count)
    visitor = visitor_of_visit[visit]
    category = visitor + random.geometric(0.7, event_count)
    log = {
        "customer_id": pd.array([f"V{number:015X}" for number in range(visitor_count)], "string")[visitor],
        "occurred_at": AS_OF - pd.to_timedelta(age, unit="s"),
        "event_type": pd.array(list(EVENT_SHARES), "string")[random.choice(4, len(age), p=[*EVENT_SHARES.values()])],
        "category": pd.array([f"category {number}" for number in range(300)], "string")[category % 300],
    }
    pd.DataFrame(log).sort_values("occurred_at").to_parquet(path, index=False)


def pandas_features(path: Path, cutoffs: list[pd.Timestamp]) -> tuple[int, pd.DataFrame]:
    table = window_features(pd.read_parquet(path), AS_OF, cutoffs)
    return len(table), table[table.customer_id.str.endswith(COMPARED_IDS_END)]


def spread_clocks(database: Path) -> None:
    """endcap leaves the counts by hour and weekday as lists until they are read, so the reading counts as its work."""
    with duckdb.connect(database, read_only=True) as db:
        clocks = db.table("int_endcap__propensity_features").select("window_key", *tables.CLOCKS)
        for batch in clocks.to_arrow_reader(tables.BATCH_ROWS):
            tables.with_clocks(batch)


def compare_features(log: Path) -> None:
    build = run_endcap("+int_endcap__propensity_features", log.parent, events=log, as_of=AS_OF, **EVERY_ROW)
    spreading, _ = run_peer(spread_clocks, build.database)
    with duckdb.connect(build.database, read_only=True) as db:
        table = db.table("int_endcap__propensity_features").filter("role != 'test'")
        row_count, cutoffs = len(table), list(table.select("cutoff_at").distinct().df().cutoff_at)
        ours = tables.with_clocks(table.filter(f"suffix(customer_id, '{COMPARED_IDS_END}')").to_arrow_table())
    peer, (their_row_count, theirs) = run_peer(pandas_features, log, cutoffs)

    np.testing.assert_equal(row_count, their_row_count)
    ours, theirs = ours.fillna({"bought": False}).sort_values(KEYS), theirs.sort_values(KEYS)
    np.testing.assert_array_equal(ours[[*KEYS, "bought"]], theirs[[*KEYS, "bought"]])
    np.testing.assert_allclose(ours[features.ALL], theirs[features.ALL], rtol=1e-5, atol=0.01)

    own_seconds = build.part_seconds["propensity"]
    timings = {
        "endcap": replace(build.timing, seconds=build.timing.seconds + spreading.seconds),
        "  less staging and core": replace(build.timing, seconds=own_seconds + spreading.seconds),
        "pandas": peer,
    }
    report(f"{len(features.ALL)} features for all {row_count:,} visitor-windows", timings)


def main(size: float = 1) -> None:
    with tempfile.TemporaryDirectory() as name:
        log = Path(name) / "events.parquet"
        run_peer(write_log, log, round(size * 20_000_000))
        compare_features(log)
        whole = run_endcap("+tag:propensity", log.parent, events=log, as_of=AS_OF)
        report("The whole of propensity, with default settings", {"endcap": whole.timing})


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
