"""Window features against pandas, on a simulated log shaped like that of Silva (2014).

python benchmarks/propensity.py [EVENTS] [--robot EVENTS]
"""

import argparse
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from harness import report, run_endcap, run_peer
from propensity_pandas import window_features

from endcap.propensity import features

AS_OF = pd.Timestamp("2014-01-01")
DAYS = 210
EVENT_SHARES = {"category_view": 0.774, "view": 0.218, "cart": 0.007, "purchase": 0.001}


def write_log(path: Path, event_count: int, robot_event_count: int) -> None:
    """22 events a visitor, in visits of about eight. A few visitors come often, and the robot never stops."""
    random = np.random.default_rng(0)
    visitor_count, visit_count = round(event_count * 0.045), event_count // 8
    returning = random.random(visit_count - visitor_count) ** 3 * visitor_count
    visitor_of_visit = np.concatenate([np.arange(visitor_count), returning.astype(int)])
    visit = random.integers(0, visit_count, event_count)
    age = random.integers(3600, DAYS * 86400, visit_count)[visit] - random.integers(0, 600, event_count)
    age = np.concatenate([age, random.integers(1, DAYS * 86400, robot_event_count)])
    visitor = np.concatenate([visitor_of_visit[visit], np.full(robot_event_count, visitor_count)])
    category = visitor + random.geometric(np.where(visitor == visitor_count, 0.01, 0.7))
    log = {
        "customer_id": pd.array([f"V{number:015X}" for number in range(visitor_count + 1)], "string")[visitor],
        "occurred_at": AS_OF - pd.to_timedelta(age, unit="s"),
        "event_type": pd.array(list(EVENT_SHARES), "string")[random.choice(4, len(age), p=[*EVENT_SHARES.values()])],
        "category": pd.array([f"category {number}" for number in range(300)], "string")[category % 300],
    }
    pd.DataFrame(log).sort_values("occurred_at").to_parquet(path, index=False)


def pandas_totals(path: Path, cutoffs: list[pd.Timestamp]) -> list[float]:
    table = window_features(pd.read_parquet(path), AS_OF, cutoffs)
    return [len(table), *(table[name].to_numpy().sum(dtype=float) for name in ["bought", *features.ALL])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=int, nargs="?", default=20_000_000)
    parser.add_argument("--robot", type=int, default=0, help="add one visitor with this many events")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        log = folder / "events.parquet"
        run_peer(write_log, log, arguments.events, arguments.robot)
        every_row = {"propensity_step_days": 7, "propensity_training_rows": 10_000_000}
        build = run_endcap("+int_endcap__propensity_features", folder, events=log, as_of=AS_OF, **every_row)
        with duckdb.connect(build.database, read_only=True) as connection:
            table = connection.table("int_endcap__propensity_features").filter("role != 'test'")
            cutoffs = list(table.select("cutoff_at").distinct().df().cutoff_at)
            sums = ", ".join(f"sum({name}::double)" for name in ["bought", *features.ALL])
            [totals] = table.aggregate(f"count(*), {sums}").fetchall()
        peer, peer_totals = run_peer(pandas_totals, log, cutoffs)
        np.testing.assert_allclose(totals, peer_totals, rtol=1e-3, atol=0.1)

        title = f"{len(features.ALL)} features for all {totals[0]:,} visitor-windows in {arguments.events:,} events"
        report(title, {"endcap": build.timing, "pandas": peer})
        own_seconds = sum(seconds for model, seconds in build.model_seconds.items() if "propensity" in model)
        print(f"endcap without staging: {own_seconds:.2f} s")
        whole = run_endcap("+tag:propensity", folder, events=log, as_of=AS_OF)
        report("The whole method with default settings", {"endcap": whole.timing})


if __name__ == "__main__":
    main()
