import json

import duckdb
import pytest
import yaml
from dbt_runs import PROJECT

from endcap.inputs import prepare_inputs

DEFAULTS = yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"]
[SOURCES] = yaml.safe_load((PROJECT / "models/staging/_sources.yml").read_text())["models"]


@pytest.fixture
def prepare(tmp_path):
    """Prepares inputs without dbt, and gives a connection with a view for each.

    An input is a path, the text of a CSV file, or a mapping from file names to their contents.
    """

    def path_of(name, given):
        if isinstance(given, str):
            given = {f"{name}.csv": given}
        if not isinstance(given, dict):
            return str(given)
        (folder := tmp_path / f"{name} {len(list(tmp_path.iterdir()))}").mkdir()
        for file, content in given.items():
            if isinstance(content, str):
                (folder / file).write_text(content, encoding="utf-8", newline="")
            else:
                content.to_parquet(folder / file)
        return str(folder / "*")

    def prepare(**given):
        vocabulary = SOURCES["config"]["meta"]
        settings = {name.removeprefix("endcap_"): value for name, value in DEFAULTS.items()} | given
        request = {
            "sources": {name: {"path": path_of(name, given[name])} for name in vocabulary["inputs"] if name in given},
            "is_demo": False,
            "vocabulary": vocabulary,
            "customer_attributes": {"gender": False},
            "folder": str(tmp_path / "prepared"),
        }
        connection = duckdb.connect()
        for name, query, *_ in prepare_inputs(connection, json.dumps(request), settings).fetchall():
            connection.execute(f"create view {name} as {query}")
        return connection

    return prepare
