"""The data tests can fail, and say what broke."""

import duckdb
import pytest
from dbt_runs import TINY_SHOP, DbtFailure

CORE = "+endcap__data_quality +endcap__coverage +int_endcap__purchases"
DAMAGE = {
    'int_endcap__baskets breaks "unique basket_key"': (
        "insert into int_endcap__baskets from int_endcap__baskets limit 1"
    ),
    'int_endcap__purchases breaks "product_key refers to int_endcap__products"': (
        "delete from int_endcap__products where product_id = 'rice'"
    ),
    'stg_endcap__events breaks "event_type is null or event_type in': (
        "update stg_endcap__events set event_type = 'wave' where event_type = 'cart'"
    ),
    'endcap__coverage breaks ""expected_count" is null or': "update endcap__coverage set expected_count = 'nan'",
    'int_endcap__cancellations breaks "kept_quantity >= 0': "update int_endcap__cancellations set kept_quantity = null",
    "every_input_row_is_counted": "delete from endcap__data_quality where check_name = 'return'",
}


def test_each_kind_of_assertion_catches_its_damage(workbench):
    workbench.run(CORE, "build", **TINY_SHOP)
    with duckdb.connect(workbench.database) as connection:
        connection.execute(";".join(DAMAGE.values()))

    with pytest.raises(DbtFailure) as failure:
        workbench.run(CORE, "test", **TINY_SHOP)
    said = "\n".join([str(failure.value), *workbench.notes])
    assert [message for message in DAMAGE if message not in said] == []
    assert "Error" not in said


def test_data_checks_warn_past_their_thresholds(workbench):
    days = [f"2024-01-{day:02}" for day in range(1, 29) if day != 20]
    inputs = {
        "transactions": "basket_id,product_id,customer_id,quantity\n1,tea,ana,1\n2,,ana,1\n3,tea,ana,lots\n",
        "events": "customer_id,occurred_at,event_type\n" + "".join(f"v,{day},view\n" * 10 for day in days),
    }

    def warnings(command, **thresholds):
        results = workbench.run("+tag:data_checks", command, **inputs, **thresholds)
        return {result.node.name for result in results if result.status == "warn"}

    assert warnings("build") == {
        "every_value_is_readable",
        "few_rows_are_faulty",
        "visitors_match_customers",
        "recent_days_have_no_gaps",
    }
    assert sum("Give an identities input" in note or "See endcap__coverage" in note for note in workbench.notes) == 2
    lenient = {"check_max_faulty_share": 0.7, "check_min_match_rate": 0, "check_max_gap_days": 1}
    assert warnings("test", **lenient) == {"every_value_is_readable"}
