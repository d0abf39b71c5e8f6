"""Runs dbt as a user would, in a folder of its own."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

PROJECT = Path(__file__).parents[2]
KEY = "pinch-of-salt"
TINY_SHOP = {
    name: PROJECT / "seeds" / f"tiny_endcap__{name}.csv"
    for name in ("transactions", "products", "customers", "events", "identities")
}


class DbtFailure(Exception):
    """Carries dbt's log."""


def as_vars(settings):
    return json.dumps({f"endcap_{name}": value for name, value in settings.items()}, default=str, ensure_ascii=False)


def run_dbt(*arguments, folder, settings=None, project=PROJECT):
    """Returns dbt's log. The database is `folder / "endcap.duckdb"`."""
    command = [Path(sys.executable).with_name("dbt"), "--no-use-colors", *arguments]
    command += ["--log-path", folder / "logs", "--log-level-file", "none"]
    if arguments[0] != "deps":
        command += ["--target-path", folder / "target"]
    if settings:
        command += ["--vars", as_vars(settings)]
    environment = os.environ | {"ENDCAP_DATABASE": str(folder / "endcap.duckdb")}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise DbtFailure(done.stdout + done.stderr)
    return done.stdout


class Workbench:
    """Runs dbt in this process on one parse of the project, which makes a small run many times quicker."""

    def __init__(self, folder):
        self.folder = folder
        self.database = folder / "endcap.duckdb"
        self.notes = []  # what endcap printed in the last run
        self._parsed = pickle.dumps(self._invoke(None, ["parse"], TINY_SHOP).result)

    def run(self, select, command="run", **settings):
        """An input is a path, or the text of a CSV file. Raises DbtFailure with dbt's errors."""
        for name, value in settings.items():
            if isinstance(value, str) and "\n" in value:
                settings[name] = self.folder / f"{name}.csv"
                settings[name].write_text(value, encoding="utf-8", newline="")
        # Unit tests bring their own rows, so the demo build runs them once for all.
        skipped = [] if command == "run" else ["--exclude-resource-type", "unit_test"]
        return self._invoke(pickle.loads(self._parsed), [command, "--select", select, *skipped], settings).result

    def rows(self, query):
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.sql(query).fetchall()

    def _listen(self, event):
        if event.info.name == "JinjaLogInfo":
            self.notes.append(event.info.msg)

    def _invoke(self, manifest, arguments, settings):
        arguments += ["--project-dir", PROJECT, "--profiles-dir", PROJECT, "--vars", as_vars(settings)]
        arguments += [
            "--target-path",
            self.folder / "target",
            "--no-write-json",
            "--no-partial-parse",
            "--log-path",
            self.folder,
        ]
        arguments += ["--log-level", "none", "--log-level-file", "none"]
        with patch.dict(os.environ, ENDCAP_DATABASE=str(self.database)):
            self.notes = []
            outcome = dbtRunner(manifest, [self._listen]).invoke(list(map(str, arguments)))
        DuckDBConnectionManager.close_all_connections()  # dbt-duckdb keeps the file open between runs
        if not outcome.success:
            failed = [node for node in outcome.result or [] if node.status in ("error", "fail")]
            raise DbtFailure(outcome.exception or "\n".join(f"{node.node.name}: {node.message}" for node in failed))
        return outcome
