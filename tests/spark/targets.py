"""Runs dbt in this process, so that one Spark session serves every test."""

import os
import pickle
from unittest.mock import patch

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_runs import PROJECT, DbtFailure, as_vars


class Target:
    """A project on one of a profile's targets."""

    def __init__(self, target, folder, settings, project=PROJECT, profiles=PROJECT):
        self.database, self.settings = folder / "endcap.duckdb", settings
        self._options = ["--target", target, "--project-dir", project, "--profiles-dir", profiles]
        self._options += ["--target-path", folder / target, "--no-write-json", "--no-partial-parse"]
        self._options += ["--log-path", folder, "--log-level", "none", "--log-level-file", "info"]
        self._parsed = None

    def parse_once(self):
        self._parsed = pickle.dumps(self._invoke(None, ["parse"], {}))
        return self

    def run(self, *selection, command="run", **settings):
        """Returns the path of the DuckDB file. Raises DbtFailure with dbt's errors."""
        self._invoke(self._parsed and pickle.loads(self._parsed), [command, *selection], settings)
        return self.database

    def _invoke(self, manifest, arguments, settings):
        arguments = [*arguments, *self._options, "--vars", as_vars(self.settings | settings)]
        with patch.dict(os.environ, ENDCAP_DATABASE=str(self.database)):
            outcome = dbtRunner(manifest).invoke(list(map(str, arguments)))
        DuckDBConnectionManager.close_all_connections()
        if not outcome.success:
            failed = [node for node in outcome.result or [] if node.status in ("error", "fail")]
            raise DbtFailure(outcome.exception or "\n".join(f"{node.node.name}: {node.message}" for node in failed))
        return outcome.result
