"""The data tests can fail."""

import duckdb
import pytest
from dbt_runs import TINY_SHOP, DbtFailure

CORE = "+endcap__data_quality +endcap__coverage +int_endcap__purchases"
DAMAGE = {
    "unique_key_int_endcap__baskets": "insert into int_endcap__baskets from int_endcap__baskets limit 1",
    "relationships_int_endcap__purchases_product_key": "delete from int_endcap__products where product_id = 'rice'",
    "holds_stg_endcap__events": "update stg_endcap__events set event_type = 'wave' where event_type = 'cart'",
    "finite_endcap__coverage": "update endcap__coverage set expected_count = 'nan'",
    "every_input_row_is_counted": "delete from endcap__data_quality where check_name = 'return'",
}


def test_each_kind_of_test_catches_its_damage(workbench):
    workbench.run(CORE, "build", **TINY_SHOP)
    with duckdb.connect(workbench.database) as connection:
        connection.execute(";".join(DAMAGE.values()))

    with pytest.raises(DbtFailure) as failure:
        workbench.run(CORE, "test", **TINY_SHOP)
    assert [test for test in DAMAGE if test not in str(failure.value)] == []
    assert "Error" not in str(failure.value)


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
    lenient = {"check_max_faulty_share": 0.7, "check_min_match_rate": 0, "check_max_gap_days": 1}
    assert warnings("test", **lenient) == {"every_value_is_readable"}
