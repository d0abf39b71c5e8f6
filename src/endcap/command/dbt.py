"""Runs dbt on the bundled project, and reads its log."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from endcap.errors import InputError

PACKAGE = Path(__file__).parents[1]
# A wheel carries the project inside the package; a checkout has it at the top.
PROJECT = PACKAGE / "dbt_project" if (PACKAGE / "dbt_project").is_dir() else PACKAGE.parents[1]
ERROR_EVENTS = ("MainEncounteredError", "RunResultError", "RunResultFailure")
BROKEN_ASSERTION = ' breaks "'  # as the macro explain_tests puts it


def build(
    database: Path,
    variables: Mapping[str, Any],
    methods: Sequence[str],
    key: str,
    on_step: Callable[[int, int, str], None],
) -> list[str]:
    """Build and test, with dbt's own files beside the database. Returns what the user should know of."""
    command = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", "build", "--fail-fast"]
    command += ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT / "profiles"), "--profile", "endcap"]
    command += ["--target", "duckdb", "--target-path", str(database.parent / "target"), "--no-write-json"]
    command += ["--log-path", str(database.parent), "--log-level-file", "none", "--log-format", "json"]
    command += ["--no-use-colors", "--resource-type", "model", "test", "--vars", yaml.safe_dump(dict(variables))]
    if methods:
        command += ["--select", *(f"+tag:{method}" for method in methods)]

    # The user's DBT_ variables are meant for their own projects.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment |= {"ENDCAP_DATABASE": str(database), "ENDCAP_SALT": key, "PYTHONUTF8": "1"}
    errors, notes, stray = [], [], []
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
    ) as process:
        for line in process.stdout or ():
            if not line.startswith('{"data"'):
                stray.append(line)
                continue
            event = json.loads(line)
            info, data = event["info"], event["data"]
            if info["name"] == "LogStartLine":
                on_step(data["index"], data["total"], data["node_info"]["node_name"])
            elif info["name"] == "JinjaLogInfo" and info["msg"].startswith("endcap: "):
                notes.append(info["msg"].removeprefix("endcap: "))
            elif info["name"] in ERROR_EVENTS and info["msg"] not in errors:
                errors.append(info["msg"])
    if process.returncode:
        errors += [note for note in notes if BROKEN_ASSERTION in note]
        raise InputError(cause("\n".join(errors) or "".join(stray) or f"dbt ended with status {process.returncode}."))
    return notes


def cause(log: str) -> str:
    """endcap's own message where the log has one, or else the log without its tracebacks and excerpts of SQL."""
    if own := re.findall(r"^\s*(?:[\w. ]+Error: )?endcap: (.+)", log, re.MULTILINE):
        return own[0]
    log = re.sub(r"^\s*LINE \d+: .*\n *\^+ *$", "", log, flags=re.MULTILINE)
    return re.sub(r"^( *)Traceback .*\n(?:\1 .*\n)*", "", log, flags=re.MULTILINE).strip()
