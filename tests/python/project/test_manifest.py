"""The project's shape, read from what `dbt docs generate` writes."""

import json
import re
import shutil
from functools import cache

import pytest
from dbt_runs import run_dbt

METHODS = {"browse_effect", "upsell", "next_purchase", "decision_tree", "propensity"}


@pytest.fixture(scope="module")
def target(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    shutil.copy(
        demo.sql("select path from duckdb_databases() where path is not null").fetchall()[0][0],
        folder / "endcap.duckdb",
    )
    run_dbt("docs", "generate", folder=folder)
    return folder / "target"


@pytest.fixture(scope="module")
def manifest(target):
    return json.loads((target / "manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    return {key: node for key, node in manifest["nodes"].items() if node["resource_type"] == "model"}


def parents(model, models):
    return [models[key] for key in model["depends_on"]["nodes"]]


def test_every_mart_has_a_contract_and_describes_each_column(models, target):
    catalog = json.loads((target / "catalog.json").read_text())["nodes"]
    marts = {key: model for key, model in models.items() if model["name"].startswith("endcap__")}
    assert len(marts) > 20
    for key, mart in marts.items():
        described = {name for name, column in mart["columns"].items() if column["description"]}
        assert mart["contract"]["enforced"] and mart["description"], key
        assert described == set(catalog[key]["columns"]), key


def test_counting_models_depend_only_on_counting_models_and_inputs(models):
    counting = [model for model in models.values() if "counts" in model["tags"]]
    assert len(counting) > 30
    for model in counting:
        assert model["language"] == "sql" or model["name"] == "raw_endcap__inputs", model["name"]
        for parent in parents(model, models):
            assert "counts" in parent["tags"], (model["name"], parent["name"])


def test_methods_do_not_depend_on_each_other(models):
    for model in models.values():
        for parent in parents(model, models):
            if len(own := METHODS & set(parent["tags"])) == 1 and not {"core", "campaigns"} & set(model["fqn"]):
                assert own <= set(model["tags"]), (model["name"], parent["name"])


def test_python_models_run_after_the_library_check(models):
    def is_checked(model):
        return model["name"] == "raw_endcap__inputs" or any(map(is_checked, parents(model, models)))

    assert [model["name"] for model in models.values() if model["language"] == "python" and not is_checked(model)] == []


def test_no_working_table_reads_a_mart(models):
    working = [model for model in models.values() if not model["name"].startswith("endcap__")]
    assert [
        model["name"] for model in working for parent in parents(model, models) if parent["name"].startswith("endcap__")
    ] == []


def test_a_tree_or_the_pairs_need_no_evaluation(models):
    def python_ancestors(model):
        own = {model["name"]} if model["language"] == "python" else set()
        return own.union(*map(python_ancestors, parents(model, models)))

    assert python_ancestors(models["model.endcap.endcap__product_pairs"]) == {"raw_endcap__inputs"}
    assert python_ancestors(models["model.endcap.endcap__tree_merges"]) == {
        "raw_endcap__inputs",
        "int_endcap__tree_nodes",
    }


def test_every_warning_says_what_to_do(manifest):
    warnings = [node for node in manifest["nodes"].values() if node["config"].get("severity", "").lower() == "warn"]
    assert len(warnings) > 10
    assert [node["name"] for node in warnings if not node["description"]] == []


def test_each_test_has_one_parent_and_reads_only_what_is_built_before_it(manifest, models):
    """A host project runs a test as soon as any one of its parents is selected."""

    @cache
    def lineage(key):
        return {key}.union(*map(lineage, models[key]["depends_on"]["nodes"]))

    tests = [node for node in manifest["nodes"].values() if node["resource_type"] == "test"]
    for test in (each for each in tests if not each["depends_on"]["nodes"][0].startswith("seed.")):
        [parent] = test["depends_on"]["nodes"]
        read = {f"model.endcap.{name}" for name in re.findall(r'"main"\."(\w+)"', test["compiled_code"])}
        assert parent in read and read <= lineage(parent), test["name"]
