"""Whatever happens to a run, readers find the last good results whole."""

import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

from endcap.command.export import export_marts
from endcap.command.publishing import publishing
from endcap.errors import InputError


def write_results(folder, version, side_files=()):
    with duckdb.connect(folder / "endcap.duckdb") as connection:
        connection.execute("create table endcap__settings as select ? as version", [version])
    for name in side_files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(str(version))


def publish(out, version, side_files=()):
    with publishing(out) as private:
        write_results(private, version, side_files)


def published(out):
    with duckdb.connect(out / "endcap.duckdb", read_only=True) as connection:
        return connection.sql("from endcap__settings").fetchall()[0][0]


@contextmanager
def other_process(code, out):
    """Runs the code until it calls wait(), and kills it with SIGKILL after the block."""
    script = f"import sys, pathlib\nout = pathlib.Path(sys.argv[1])\ndef wait(): print(flush=True); input()\n{code}"
    with subprocess.Popen(
        [sys.executable, "-c", script, out], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


@pytest.fixture
def out(tmp_path):
    publish(tmp_path, 1, ["report.html", "marts/endcap__old.csv"])
    return tmp_path


def test_old_results_do_not_linger(out):
    (out / "marts/notes.txt").touch()
    publish(out, 2, ["report.html", "marts/endcap__new.csv"])
    assert (published(out), (out / "report.html").read_text()) == (2, "2")
    assert sorted(path.name for path in (out / "marts").iterdir()) == ["endcap__new.csv", "notes.txt"]


def test_a_failed_run_changes_nothing(out):
    with pytest.raises(RuntimeError), publishing(out) as private:
        write_results(private, 2, ["report.html"])
        raise RuntimeError
    assert (published(out), (out / "report.html").read_text()) == (1, "1")
    assert not private.exists()


@pytest.mark.parametrize("read_only", [True, False])
def test_a_reader_does_not_block_a_run(out, read_only):
    with other_process(
        f"import duckdb\nheld = duckdb.connect(out / 'endcap.duckdb', read_only={read_only})\nwait()", out
    ):
        publish(out, 2)
        assert published(out) == 2


def test_a_second_run_is_refused_and_a_killed_one_is_cleared(out):
    running = "from endcap.command.publishing import publishing\nwith publishing(out) as private:\n"
    with (
        other_process(running + "    (private / 'endcap.duckdb').write_text('half'); wait()", out),
        pytest.raises(InputError, match="another run"),
    ):
        publish(out, 2)
    assert published(out) == 1
    assert list(out.glob(".endcap-build-*"))

    publish(out, 3)
    assert published(out) == 3
    assert not list(out.glob(".endcap-build-*"))


def test_tables_that_a_user_added_are_never_overwritten(out):
    with duckdb.connect(out / "endcap.duckdb") as connection:
        connection.execute("create table my_budget as select 1")
    with pytest.raises(InputError, match=r"did not make \(my_budget\)"):
        publish(out, 2)
    assert published(out) == 1


@pytest.mark.parametrize("name", ["endcap.duckdb", "report.html"])
def test_a_strangers_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="choose another --out"):
        publish(tmp_path, 1, ["report.html"])
    assert (tmp_path / name).read_text() == "mine"


def test_exported_text_is_never_a_formula(tmp_path):
    connection = duckdb.connect()
    connection.execute("create table endcap__x as select unnest(['=1+1', ' @cmd', '-2', 'a=b']) as name, -1.5 as score")
    export_marts(connection, tmp_path / "csv", "csv")
    export_marts(connection, tmp_path / "parquet", "parquet")

    assert (tmp_path / "csv/endcap__x.csv").read_text().split("\n") == [
        "name,score",
        *(f"{name},-1.5" for name in ("' @cmd", "'-2", "'=1+1", "a=b")),
        "",
    ]
    assert len(duckdb.sql(f"from '{tmp_path}/parquet/endcap__x.parquet' where name = '=1+1'")) == 1
