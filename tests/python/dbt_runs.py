"""Runs dbt as a user would, in a folder of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]


class DbtFailure(Exception):
    """Carries dbt's log."""


def run_dbt(*arguments, folder, settings=None, project=PROJECT):
    """Returns dbt's log. The database is `folder / "endcap.duckdb"`."""
    command = [Path(sys.executable).with_name("dbt"), "--no-use-colors", *arguments]
    command += ["--log-path", folder / "logs", "--log-level-file", "none"]
    if arguments[0] != "deps":
        command += ["--target-path", folder / "target"]
    if settings:
        command += ["--vars", json.dumps({f"endcap_{name}": value for name, value in settings.items()}, default=str)]
    environment = os.environ | {"ENDCAP_DATABASE": str(folder / "endcap.duckdb")}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise DbtFailure(done.stdout + done.stderr)
    return done.stdout
