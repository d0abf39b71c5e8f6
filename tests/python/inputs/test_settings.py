import pytest
import yaml
from dbt_runs import PROJECT, TINY_SHOP, DbtFailure

REFUSALS = {
    "endcap_time_zone is not a setting.*endcap_timezone": {"time_zone": "UTC"},
    "endcap_max_basket_size is 1. Set it to a whole number, at least 2": {"max_basket_size": 1},
    "endcap_date_order is dmy. Set it to one of: day_first, month_first": {"date_order": "dmy"},
    "endcap_timezone is Paris": {"timezone": "Paris"},
    "endcap_as_of is 03/08/2019": {"as_of": "03/08/2019"},
    "endcap_as_of is 2024-02-30, which is not in the calendar": {"as_of": "2024-02-30"},
    "maps transactions.basket, which endcap does not read": {"columns": {"transactions": {"basket": "id"}}},
    "endcap_browse_period is fortnight. Set it to one of": {"browse_period": "fortnight"},
    "endcap_tree_levels is .* Set it to a list from": {"tree_levels": [["product"]]},
    "endcap_events is 7. Set it to a ref": {"events": 7},
    "Set endcap_transactions, endcap_events or both": {"transactions": None, "events": None},
}


@pytest.mark.parametrize(("message", "settings"), REFUSALS.items(), ids=range(len(REFUSALS)))
def test_a_bad_setting_stops_the_run_before_any_model(workbench, message, settings):
    workbench.database.unlink(missing_ok=True)
    with pytest.raises(DbtFailure, match=message):
        workbench.run("+stg_endcap__transactions", **TINY_SHOP | settings)
    assert not workbench.database.exists() or workbench.rows("show tables") == []


def test_a_missing_file_is_named(workbench):
    with pytest.raises(DbtFailure, match=r"no file matches nowhere.csv. Correct the path in endcap_events"):
        workbench.run("+stg_endcap__events", events="nowhere.csv")


def test_every_var_has_a_rule_and_every_rule_a_var():
    def declared(name):
        return yaml.safe_load((PROJECT / f"models/staging/{name}.yml").read_text())["models"][0]["config"]["meta"]

    names = yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"]
    assert {name.removeprefix("endcap_") for name in names} == {
        *declared("_settings")["rules"],
        *declared("_sources")["inputs"],
    }


def test_settings_are_a_table_and_their_text_stays_text(workbench):
    awkward = "it's {{ 1 + 1 }} \\ 茶"
    workbench.run("+endcap__settings", **TINY_SHOP, non_merchandise_products=[awkward], unsold_days=7)
    used = {name: (value, is_default) for name, value, is_default in workbench.rows("from endcap__settings")}

    assert workbench.rows(
        "select value ->> 0 from endcap__settings where setting_name like '%merchandise_products'"
    ) == [(awkward,)]
    assert used["endcap_unsold_days"] == ("7", False)
    assert used["endcap_timezone"] == ("UTC", True)
    assert used["endcap_as_of"] == ("2024-02-23 20:05:01", True)
    assert used["data_source"][0] == "your inputs"


def test_the_demo_says_that_it_is_simulated(demo):
    assert demo.sql("select value from endcap__settings where setting_name = 'data_source'").fetchall() == [
        ("simulated demo",)
    ]
    assert demo.sql("select method from endcap__methods where not has_run").fetchall() == []
