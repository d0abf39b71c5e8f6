"""A whole build: first what the methods share, then the methods side by side, and last what draws on them.

A DuckDB file has one writer, so each method is built in a copy of the shared tables, and only its results are kept.
Meanwhile this process tests the shared tables, and builds the marts that need no method.
"""

import math
import os
import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from endcap.command import stages, workers
from endcap.command.dbt import Dbt, Remarks
from endcap.command.gathering import gather
from endcap.command.parse import parsed, unpack
from endcap.errors import writing
from endcap.parallel import THREADS_VARIABLE
from endcap.report.marts import connect

GATHERING_BYTES = 10**9
LEAST_BYTES, BYTES_A_ROW = 500_000_000, 300  # of DuckDB's memory for a method, so that it seldom spills


@dataclass(frozen=True)
class Job:
    """One method's models. The manifest is packed, as it must pass to another process."""

    shared: Path
    database: Path
    variables: Mapping[str, Any]
    environment: Mapping[str, str]
    manifest: bytes
    models: Collection[str]

    def __call__(self, on_model: workers.Report) -> Remarks:
        self.database.parent.mkdir()
        shutil.copy(self.shared, self.database)
        return Dbt(self.database, self.variables, self.environment, on_model).build(unpack(self.manifest), self.models)


def build(
    database: Path,
    variables: Mapping[str, Any],
    environment: Mapping[str, str],
    methods: Sequence[str],
    on_step: Callable[[int, str], None],  # takes the percent done, and a model's name
) -> Remarks:
    started, environment = count(), {**environment, THREADS_VARIABLE: str(_cores())}
    dbt = Dbt(database, variables, environment, lambda name: on_step(100 * next(started) // len(wanted), name))
    manifest = unpack(packed := parsed(dbt.parse))
    wanted = stages.with_parents(manifest, stages.tagged(manifest, methods))
    shared = stages.shared(manifest, wanted)
    remarks = [dbt.build(manifest, shared, with_tests=False)]
    plan = stages.Plan.of(manifest, wanted, shared | stages.create_idle_marts(database, wanted))

    width, memory = _share_out(database, len(plan.by_method) + 1)
    snapshot = Path(shutil.copy(database, database.with_stem("shared")))
    threads = math.ceil(_cores() / min(width, len(plan.by_method) or 1))
    share = {"ENDCAP_MEMORY_LIMIT": f"{memory}B", THREADS_VARIABLE: str(threads)}
    jobs = {
        name: Job(
            snapshot,
            database.parent / name / database.name,
            variables,
            {**os.environ, **environment, **share},
            packed,
            models,
        )
        for name, models in plan.by_method.items()
    }
    if workers.CAN_FORK and len(jobs) > 2:
        import_module("sklearn.ensemble")  # once, and not in each worker
    with workers.SideBySide(jobs, width, dbt.on_model) as running:
        meanwhile = replace(dbt, environment={**environment, **share})
        remarks.append(meanwhile.build(manifest, plan.meanwhile | stages.tests_of(manifest, shared)))
        ended = {}
        for name, ended[name] in running.results():
            with writing(database.parents[1]):
                gather(database, jobs[name].database, snapshot, min(memory, GATHERING_BYTES))
            shutil.rmtree(jobs[name].database.parent)
    remarks += [ended[name] for name in jobs]
    if plan.last:
        remarks.append(dbt.build(manifest, plan.last))
    return Remarks(*([each for part in kind for each in part] for kind in zip(*remarks, strict=True)))


def _share_out(database: Path, job_count: int) -> tuple[int, int]:
    """How many jobs to run at once, and the bytes of each. More than there are cores evens out their lengths."""
    with connect(database) as connection:
        [(memory, rows)] = connection.sql("""
            select
                parse_formatted_bytes(current_setting('memory_limit')),
                (select count(*) from int_endcap__movements) + coalesce(sum(row_count), 0)
            from int_endcap__daily_rows where feed = 'events'
        """).fetchall()
    width = max(1, min(job_count, 2 * _cores(), memory // (LEAST_BYTES + BYTES_A_ROW * rows)))
    return width, memory // width


def _cores() -> int:
    """As DuckDB counts them, which heeds a container's limit."""
    with duckdb.connect() as connection:
        return connection.sql("select current_setting('threads')").fetchall()[0][0]
