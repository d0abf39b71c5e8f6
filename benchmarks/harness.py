"""Times endcap and its peers on the same input, each in a process of its own so that peak memory is its own."""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

PROJECT = Path(__file__).parents[1]
# `make peers` installs openretailscience here, apart, as it needs older DuckDB and pandas than endcap.
PEERS = PROJECT / ".tools" / "peers"
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10

_FORK_SERVER = multiprocessing.get_context("forkserver")
_FORK_SERVER.set_forkserver_preload([])
_started = 0.0


@dataclass(frozen=True)
class Timing:
    seconds: float
    """The work alone: for endcap, the sum of its models' times."""
    process_seconds: float
    peak_mb: float


@dataclass(frozen=True)
class Build:
    timing: Timing
    database: Path
    model_seconds: dict[str, float]
    part_seconds: dict[str, float]
    """By method, with staging, core and tests apart."""
    counting_seconds: float
    """Of the models that Spark could run."""


def run_endcap(select: str, folder: Path, command_name: str = "run", /, **settings: Any) -> Build:
    """`dbt run --select` into a new database in the folder. Settings have no `endcap_` prefix; inputs are paths."""
    database, target = folder / "endcap.duckdb", folder / "target"
    database.unlink(missing_ok=True)
    variables = json.dumps({f"endcap_{name}": value for name, value in settings.items()}, default=str)
    command = [str(Path(sys.executable).with_name("dbt")), "--quiet", command_name, "--select", select]
    command += ["--vars", variables, "--target-path", str(target), "--log-path", str(folder / "logs")]

    environment = os.environ | {"ENDCAP_DATABASE": str(database)}
    process, _ = run_peer(partial(subprocess.check_call, command, cwd=PROJECT, env=environment))

    results = json.loads((target / "run_results.json").read_text())["results"]
    seconds = {result["unique_id"].split(".")[-1]: result["execution_time"] for result in results}
    nodes = json.loads((target / "manifest.json").read_text())["nodes"]
    parts: dict[str, float] = defaultdict(float)
    counting = 0.0
    for result in results:
        node = nodes[result["unique_id"]] if result["unique_id"].startswith("model.") else None
        parts[node["fqn"][1] if node else "tests and hooks"] += result["execution_time"]
        if node and "counts" in node["tags"]:
            counting += result["execution_time"]
    timing = Timing(sum(parts.values()), process.seconds, process.peak_mb)
    return Build(timing, database, seconds, dict(parts), counting)


def run_peer(work: Callable[..., Any], *arguments: Any, packages: Path | None = None) -> tuple[Timing, Any]:
    """Call a module-level function in a new process, which imports from `packages` first, and time it."""
    started = time.perf_counter()
    # A spawned process would inherit this one's peak memory.
    with (
        patch.object(sys, "path", [str(packages), *sys.path] if packages else sys.path),
        ProcessPoolExecutor(1, _FORK_SERVER) as pool,
    ):
        seconds, peak_mb, result = pool.submit(_timed, work, *arguments).result()
    return Timing(seconds, time.perf_counter() - started, peak_mb), result


def start_clock() -> None:
    """Called by a peer to leave what it has done so far, such as its imports, out of its work."""
    global _started
    _started = time.perf_counter()


def _timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, float, Any]:
    start_clock()
    result = work(*arguments)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return time.perf_counter() - _started, peak / MAXRSS_PER_MB, result


def report(title: str, timings: dict[str, Timing]) -> None:
    """Print each timing, with its work as a multiple of the first one's."""
    first = next(iter(timings.values()))
    print(f"\n{title}\n{'':32}{'work s':>10}{'process s':>11}{'peak MB':>10}{'ratio':>8}")
    for name, timing in timings.items():
        figures = f"{timing.seconds:10.2f}{timing.process_seconds:11.2f}{timing.peak_mb:10.0f}"
        print(f"{name:32}{figures}{timing.seconds / first.seconds:7.2f}x", flush=True)
