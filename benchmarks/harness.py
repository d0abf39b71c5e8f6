"""Times endcap and its peers on the same input, each in a process of its own so that peak memory is its own."""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).parents[1]
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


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


def run_endcap(select: str, folder: Path, **settings: Any) -> Build:
    """`dbt run --select` into a new database in the folder. Settings have no `endcap_` prefix; inputs are paths."""
    database, target = folder / "endcap.duckdb", folder / "target"
    database.unlink(missing_ok=True)
    variables = json.dumps({f"endcap_{name}": value for name, value in settings.items()}, default=str)
    command = [str(Path(sys.executable).with_name("dbt")), "--quiet", "run", "--select", select]
    command += ["--vars", variables, "--target-path", str(target), "--log-path", str(folder / "logs")]

    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=PROJECT, env=os.environ | {"ENDCAP_DATABASE": str(database)})
    _, status, usage = os.wait4(process.pid, 0)
    process_seconds = time.perf_counter() - started
    if status:
        raise RuntimeError(f"dbt run --select {select} failed")

    results = json.loads((target / "run_results.json").read_text())["results"]
    seconds = {result["unique_id"].split(".")[-1]: result["execution_time"] for result in results}
    return Build(Timing(sum(seconds.values()), process_seconds, usage.ru_maxrss / MAXRSS_PER_MB), database, seconds)


def run_peer(work: Callable[..., Any], *arguments: Any) -> tuple[Timing, Any]:
    """Call a module-level function in a new process. Returns its timing and its result."""
    started = time.perf_counter()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        seconds, peak_mb, result = pool.submit(_timed, work, *arguments).result()
    return Timing(seconds, time.perf_counter() - started, peak_mb), result


def _timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, float, Any]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB, result


def report(title: str, timings: dict[str, Timing]) -> None:
    """Print each timing, with its work as a multiple of the first one's."""
    first = next(iter(timings.values()))
    print(f"\n{title}\n{'':24}{'work s':>10}{'process s':>11}{'peak MB':>10}{'ratio':>8}")
    for name, timing in timings.items():
        figures = f"{timing.seconds:10.2f}{timing.process_seconds:11.2f}{timing.peak_mb:10.0f}"
        print(f"{name:24}{figures}{timing.seconds / first.seconds:7.1f}x")
