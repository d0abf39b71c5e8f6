"""Runs dbt on the bundled project, in this process."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest

from endcap.command.project import PROJECT
from endcap.errors import InputError

ERROR_EVENTS = ("MainEncounteredError", "RunResultError", "RunResultFailure")
WIDEST_GRAPH = "endcap_tree_segments: ['*']"  # the one var that adds a ref, so that one parse serves every run
BROKEN_ASSERTION = ' breaks "'  # as the macro explain_tests puts it


class Remarks(NamedTuple):
    notes: list[str]  # what the user should know of
    data_warnings: list[str]


@dataclass
class Dbt:
    """On one database, with dbt's own files beside it."""

    database: Path
    variables: Mapping[str, Any]
    environment: Mapping[str, str]
    on_model: Callable[[str], None]  # takes the name of each as it starts
    _notes: list[str] = field(default_factory=list)
    _errors: list[str] = field(default_factory=list)

    def parse(self) -> Manifest:
        return self._invoke(None, "parse", "--vars", WIDEST_GRAPH)

    def build(self, manifest: Manifest, names: Collection[str], with_tests: bool = True) -> Remarks:
        self._notes = []
        options = ["--fail-fast", "--vars", yaml.safe_dump(dict(self.variables))]
        options += ["--resource-type", "model", *(["test"] if with_tests else [])]
        results = self._invoke(manifest, "build", *options, "--select", *sorted(names))
        warned = [each.node for each in results if each.status == "warn" and "data_checks" in each.node.tags]
        return Remarks(self._notes, [node.description.strip() for node in warned])

    def _invoke(self, manifest: Manifest | None, *arguments: str) -> Any:
        folder = self.database.parent
        options = ["--project-dir", PROJECT, "--profiles-dir", PROJECT / "profiles", "--profile", "endcap"]
        options += ["--target", "private", "--target-path", folder / "target", "--no-write-json", "--no-use-colors"]
        options += ["--log-path", folder, "--log-level-file", "none", "--log-level", "none"]
        with _environment(**self.environment, ENDCAP_DATABASE=str(self.database)):
            outcome = dbtRunner(manifest, [self._listen]).invoke([*arguments, *map(str, options)])
        DuckDBConnectionManager.close_all_connections()
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if not outcome.success:
            self._errors += [note for note in self._notes if BROKEN_ASSERTION in note]
            raise InputError(cause("\n".join(self._errors) or str(outcome.exception)))
        return outcome.result

    def _listen(self, event: Any) -> None:
        name, message = event.info.name, event.info.msg
        if name == "LogStartLine" and event.data.node_info.resource_type == "model":
            self.on_model(event.data.node_info.node_name)
        elif name == "JinjaLogInfo" and message.startswith("endcap: "):
            self._notes.append(message.removeprefix("endcap: "))
        elif name in ERROR_EVENTS and message not in self._errors:
            self._errors.append(message)


@contextmanager
def _environment(**variables: str) -> Iterator[None]:
    """With these, and without the user's DBT_ variables, which are meant for their own projects."""
    before = dict(os.environ)
    os.environ.update(variables)
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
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
