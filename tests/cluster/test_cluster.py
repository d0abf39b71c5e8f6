"""The comparison on a standalone cluster on loopback: a master, two workers and the Thrift server."""

import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pyspark
import pytest
import yaml
from awkward_shop import SETTINGS, write_inputs
from comparing import assert_same_marts
from dbt_runs import KEY, PROJECT, DbtFailure
from targets import Target

SPARK, LOOPBACK = Path(pyspark.__file__).parent / "bin", "127.0.0.1"
BUNDLED = yaml.safe_load((PROJECT / "profiles.yml").read_text())["endcap"]["outputs"]["spark"]["server_side_parameters"]
NEEDED = {name: value for name, value in BUNDLED.items() if name.startswith("spark.sql.") and "warehouse" not in name}


def free_port():
    with socket.socket() as free:
        free.bind((LOOPBACK, 0))
        return free.getsockname()[1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENDCAP_SALT", KEY)
        patch.setenv("SPARK_LOCAL_IP", LOOPBACK)
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -XX:+UseSerialGC")
        yield tmp_path_factory.mktemp("cluster")


@pytest.fixture(scope="module")
def thrift_port(folder):
    def start(name, port, *command):
        """Each has a working folder of its own, as on another machine."""
        (folder / name).mkdir()
        log = running.enter_context((folder / f"{name}.log").open("w"))
        process = subprocess.Popen(list(map(str, command)), cwd=folder / name, stdout=log, stderr=log, process_group=0)
        running.callback(os.killpg, process.pid, signal.SIGKILL)
        for _ in range(600):
            with socket.socket() as probe:
                if not probe.connect_ex((LOOPBACK, port)):
                    return
            assert process.poll() is None, Path(log.name).read_text()[-3000:]
            time.sleep(0.5)
        raise TimeoutError(name)

    def daemon(name, kind, *options):
        port = free_port()
        address = "--host", LOOPBACK, "--port", port, "--webui-port", 0
        start(name, port, SPARK / "spark-class", f"org.apache.spark.deploy.{kind}", *address, *options)
        return f"spark://{LOOPBACK}:{port}"

    with ExitStack() as running:
        (folder / "master.conf").write_text("spark.master.rest.enabled false\n")
        master = daemon("master", "master.Master", "--properties-file", folder / "master.conf")
        for name in ("worker1", "worker2"):
            daemon(name, "worker.Worker", "--cores", 1, "--memory", "2g", "--work-dir", folder / name, master)
        settings = NEEDED | {
            "spark.driver.host": LOOPBACK,
            "spark.driver.memory": "3g",
            "spark.executor.memory": "2g",
            "spark.ui.enabled": "false",
            "spark.log.level": "WARN",
            "spark.sql.shuffle.partitions": 3,
            "spark.sql.adaptive.enabled": "false",  # it would put so few rows back in one partition
            "spark.sql.warehouse.dir": folder / "tables",
        }
        port = free_port()
        start(
            "thrift",
            port,
            *(SPARK / "spark-submit", "--master", master),
            *(part for name, value in settings.items() for part in ("--conf", f"{name}={value}")),
            *("--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2", "spark-internal"),
            *(
                "--hiveconf",
                f"hive.server2.thrift.bind.host={LOOPBACK}",
                "--hiveconf",
                f"hive.server2.thrift.port={port}",
            ),
        )
        yield port


def test_the_cluster_passes_the_data_tests_and_gives_duckdbs_marts(folder, thrift_port, subtests):
    target = {"type": "spark", "method": "thrift", "host": LOOPBACK, "port": thrift_port, "schema": "endcap"}
    target |= {"threads": 2, "server_side_parameters": NEEDED}
    (folder / "profiles.yml").write_text(yaml.safe_dump({"endcap": {"target": "spark", "outputs": {"spark": target}}}))
    settings = SETTINGS | write_inputs(folder)
    cluster, local = Target("spark", folder, settings, profiles=folder), Target("duckdb", folder, settings).parse_once()

    with pytest.raises(DbtFailure, match="another place on each machine"):
        cluster.run("--selector", "counts", hand_off="counts")
    cluster.run("--selector", "counts", "--resource-type", "model", "test", command="build", hand_off=folder / "counts")
    assert all(list((folder / name).glob("app-*/*/stderr")) for name in ("worker1", "worker2"))

    alone = local.run().rename(folder / "alone.duckdb")
    assert_same_marts(alone, local.run("--selector", "finish", hand_off=folder / "counts"), subtests)
