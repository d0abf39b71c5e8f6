"""Runs dbt on the bundled project, in this process."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest

from endcap.command import stages
from endcap.command.parse import parsed
from endcap.command.project import PROJECT, marts
from endcap.errors import InputError

ERROR_EVENTS = ("MainEncounteredError", "RunResultError", "RunResultFailure")
FIRST_STAGE_PERCENT = 20
WIDEST_GRAPH = "endcap_tree_segments: ['*']"  # the one var that adds a ref, so that one parse serves every run
BROKEN_ASSERTION = ' breaks "'  # as the macro explain_tests puts it


@dataclass
class Build:
    """One database, with dbt's own files beside it."""

    database: Path
    variables: Mapping[str, Any]
    environment: Mapping[str, str]
    on_step: Callable[[int, str], None]  # takes the percent done, and the node's name
    notes: list[str] = field(default_factory=list)  # what the user should know of
    data_warnings: list[str] = field(default_factory=list)
    _errors: list[str] = field(default_factory=list)
    _percents: range = range(100)

    def run(self, methods: Sequence[str]) -> None:
        """First the inputs and what the methods share, which shows the methods that can run."""
        manifest = parsed(lambda: self._invoke(None, "parse", "--vars", WIDEST_GRAPH))
        wanted = stages.with_parents(manifest, stages.tagged(manifest, methods))
        shared = stages.with_parents(manifest, stages.shared(manifest))
        self._build(manifest, shared, range(FIRST_STAGE_PERCENT))
        built = shared | stages.create_idle_marts(self.database, wanted)
        ends = [name for name in wanted if name in marts()]
        if rest := stages.with_parents(manifest, ends, built):
            self._build(manifest, rest, range(FIRST_STAGE_PERCENT, 100))

    def _build(self, manifest: Manifest, models: set[str], percents: range) -> None:
        self._percents = percents
        options = ["--fail-fast", "--resource-type", "model", "test", "--vars", yaml.safe_dump(dict(self.variables))]
        results = self._invoke(manifest, "build", *options, "--select", *sorted(models))
        warned = [each.node for each in results if each.status == "warn" and "data_checks" in each.node.tags]
        self.data_warnings += [node.description.strip() for node in warned]

    def _invoke(self, manifest: Manifest | None, *arguments: str) -> Any:
        folder = self.database.parent
        options = ["--project-dir", PROJECT, "--profiles-dir", PROJECT / "profiles", "--profile", "endcap"]
        options += ["--target", "duckdb", "--target-path", folder / "target", "--no-write-json", "--no-use-colors"]
        options += ["--log-path", folder, "--log-level-file", "none", "--log-level", "none"]
        with _environment(**self.environment, ENDCAP_DATABASE=str(self.database)):
            outcome = dbtRunner(manifest, [self._listen]).invoke([*arguments, *map(str, options)])
        DuckDBConnectionManager.close_all_connections()
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if not outcome.success:
            self._errors += [note for note in self.notes if BROKEN_ASSERTION in note]
            raise InputError(cause("\n".join(self._errors) or str(outcome.exception)))
        return outcome.result

    def _listen(self, event: Any) -> None:
        name, message = event.info.name, event.info.msg
        if name == "LogStartLine":
            done = self._percents.start + len(self._percents) * event.data.index // event.data.total
            self.on_step(done, event.data.node_info.node_name)
        elif name == "JinjaLogInfo" and message.startswith("endcap: "):
            self.notes.append(message.removeprefix("endcap: "))
        elif name in ERROR_EVENTS and message not in self._errors:
            self._errors.append(message)


@contextmanager
def _environment(**variables: str) -> Iterator[None]:
    """With these, and without the user's DBT_ variables, which are meant for their own projects."""
    before = dict(os.environ)
    for name in before:
        if name.startswith("DBT_"):
            del os.environ[name]
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def cause(log: str) -> str:
    """endcap's own message where the log has one, or else the log without its tracebacks and excerpts of SQL."""
    if own := re.findall(r"^\s*(?:[\w. ]+Error: )?endcap: (.+)", log, re.MULTILINE):
        return own[0]
    log = re.sub(r"^\s*LINE \d+: .*\n *\^+ *$", "", log, flags=re.MULTILINE)
    return re.sub(r"^( *)Traceback .*\n(?:\1 .*\n)*", "", log, flags=re.MULTILINE).strip()
