"""A real PostgreSQL server on loopback, which asks for a password."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from adbc_driver_postgresql import dbapi

PASSWORD = "sesame-1742"


@pytest.fixture(scope="session")
def url():
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    assert found, "PostgreSQL's pg_ctl is not on PATH"
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [found, "--pgdata", f"{folder}/data", "--silent", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True)

        control("init", "-o", "--username shop --pwfile password --auth scram-sha-256 --encoding UTF8 --no-sync")
        control("start", "--log", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F")
        patch.setenv("PGPASSWORD", PASSWORD)
        yield f"postgresql://shop@127.0.0.1:{port}/postgres"
        control("stop", "--mode", "immediate")


@pytest.fixture(scope="session")
def sql(url):
    """Runs a statement. A query gives its rows."""
    with dbapi.connect(url, autocommit=True) as connection:

        def sql(statement):
            with connection.cursor() as cursor:
                if statement.lstrip().startswith("select"):
                    return cursor.execute(statement).fetchall()
                return cursor.executescript(statement)

        yield sql
