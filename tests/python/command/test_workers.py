"""Jobs in processes of their own."""

import multiprocessing
import os
import subprocess
import sys

import pytest
from jobs import die, meet, refuse, sleep

from endcap.command.workers import SideBySide
from endcap.errors import InputError


def test_jobs_run_at_the_same_time_and_report_back(tmp_path):
    reports = []
    with SideBySide({name: meet(tmp_path, name, 2) for name in "abc"}, 2, reports.append) as running:
        assert len(multiprocessing.active_children()) == 1  # the caller takes the other place
        processes = dict(running.results())
    assert sorted(reports) == sorted(processes) == ["a", "b", "c"]
    assert len({os.getpid(), *processes.values()}) == 4


@pytest.mark.parametrize(("job", "message"), [(refuse, "^endcap: too few rows$"), (die, "that built bad died")])
def test_a_failure_names_its_cause_and_stops_the_others(job, message):
    with pytest.raises(InputError, match=message), SideBySide({"slow": sleep, "bad": job}, 2, str) as running:
        list(running.results())
    assert not multiprocessing.active_children()


def test_a_worker_does_not_outlive_a_killed_run():
    script = """
from endcap.command.workers import SideBySide
from jobs import sleep
with SideBySide({"slow": sleep}, 1, lambda text: print(text, flush=True)) as running:
    list(running.results())
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment) as run:
        assert run.stdout.readline().strip() == b"asleep"
        run.kill()
        assert run.communicate(timeout=60)[0] == b""  # the pipe ends only once no worker holds it
