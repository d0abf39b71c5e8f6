"""Whatever happens to a run, readers find the last good results whole."""

import subprocess
import sys
from contextlib import contextmanager, suppress

import duckdb
import pytest

from endcap.command.export import export_marts
from endcap.command.key import pseudonym_key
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


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("create table my_budget as select 1", "my_budget"),
        ("create table endcap__product_pairs_june as select 1", "endcap__product_pairs_june"),
        ("create view my_endcap__view as select 1", "my_endcap__view"),
        ("create schema june; create table june.endcap__settings as select 1", "june.endcap__settings"),
        ("create macro margin(x) as x / 2", "margin"),
    ],
)
def test_what_a_user_added_to_the_database_is_never_overwritten(out, statement, named):
    with duckdb.connect(out / "endcap.duckdb") as connection:
        connection.execute(statement)
    with pytest.raises(InputError, match=rf"did not make \({named}"):
        publish(out, 2)
    assert published(out) == 1


def test_saved_and_edited_exports_are_never_deleted_or_overwritten(out):
    saved = [out / "marts" / name for name in ("endcap__old.csv", "endcap__old_june.csv", "endcap__regions.csv")]
    for path in saved:
        path.write_text("mine")
    publish(out, 2, ["marts/endcap__new.csv"])
    with pytest.raises(InputError, match=r"endcap__regions\.csv is not as an endcap run wrote it"):
        publish(out, 3, ["marts/endcap__regions.csv"])
    assert [path.read_text() for path in saved] == ["mine"] * 3
    assert published(out) == 2


def test_the_results_of_version_0_1_are_replaced_but_not_copies_beside_them(tmp_path):
    names = ["settings", "methods", "regions", "regions_june"]
    write_results(tmp_path, 1, [f"marts/endcap__{name}.csv" for name in names])
    with duckdb.connect(tmp_path / "endcap.duckdb") as connection:
        connection.execute("create table int_endcap__best_pairs as select 1")
    publish(tmp_path, 2, ["marts/endcap__settings.csv"])
    assert {path.stem: path.read_text() for path in (tmp_path / "marts").iterdir()} == {
        "endcap__settings": "2",
        "endcap__regions_june": "1",
    }


def test_results_keep_their_permissions(out):
    names = ["endcap.duckdb", "report.html", "marts/endcap__old.csv"]
    for name in names:
        (out / name).chmod(0o640)
    publish(out, 2, [*names[1:], "marts/endcap__new.csv"])
    assert {(out / name).stat().st_mode & 0o777 for name in [*names, "marts/endcap__new.csv"]} == {0o640}


def test_a_folder_keeps_one_random_key_for_its_owner_alone(tmp_path, monkeypatch):
    def key_of_a_failed_run(out):
        with suppress(RuntimeError), publishing(out) as private:
            key = pseudonym_key(out, private)
            raise RuntimeError
        return key

    monkeypatch.setenv("ENDCAP_SALT", "")
    key = key_of_a_failed_run(tmp_path)
    assert len(key) == 64 and key == key_of_a_failed_run(tmp_path) != key_of_a_failed_run(tmp_path / "other")
    assert (tmp_path / "endcap.key").stat().st_mode & 0o777 == 0o600

    monkeypatch.setenv("ENDCAP_SALT", "mine")
    assert key_of_a_failed_run(tmp_path) == "mine"
    assert (tmp_path / "endcap.key").read_text().strip() == key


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
