"""Each export here is invented, in the layout of the real one."""

from datetime import datetime

import pandas as pd
import pytest
from dbt_runs import DbtFailure

SHOPIFY = """\
Name,Email,Financial Status,Accepts Marketing,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,\
Cancelled at,Vendor,Location,Source
#1001,Ana@example.com,paid,yes,2025-05-11 23:55:16 -0400,2,Wax,4.50,,,Glide,Quay,pos
#1001,,,,2025-05-11 23:55:16 -0400,1,Board,300.00,B-1,,Peak,,
#1002,ben@example.com,paid,no,2025-05-12 09:00:00 -0400,1,Board,300.00,,,Peak,,web
#1003,ana@example.com,paid,yes,2025-05-13 09:00:00 -0400,1,Wax,4.50,,2025-05-13 10:00:00 -0400,Glide,,web
#1003,,,,2025-05-13 09:00:00 -0400,1,Board,300.00,B-1,,Peak,,
"""

CLICK_LOG = r"""A1 05/03/2013 14:39:46 info={"productid":"699","productname":"Kettle","categoryname":"kitchen","step":"adf.steps.view"}
A1	05/04/2013 08:25:49	info={"productid":"871","categoryid":"ukendt","categoryname":"ukendt","step":"adf.steps.basket"}
B2 11/06/2013 14:01:31 info=undefined
B2 11/06/2013 14:01:35 info="{'productid':'1','step':'adf.steps.category'},{ productid : 2, step : adf.steps.category }"
B2 12/08/2013 10:23:56 Demographics 1848 info="{'productid':'570','productname':'Bike 28\" {red}, men's','step':'adf.steps.purchase'}"
the server restarted
"""  # noqa: E501


def test_shopify_orders_fill_three_inputs(workbench):
    select = "+stg_endcap__transactions +stg_endcap__products +stg_endcap__customers"
    workbench.run(select, transactions=SHOPIFY, presets=["shopify"], timezone="America/New_York")

    assert workbench.rows("""
        select basket_id, product_id, is_contactable, purchased_at::date::text, amount, store_id, channel, brand
        from stg_endcap__transactions as lines
        join stg_endcap__customers using (customer_id) join stg_endcap__products using (product_id)
        where lines.set_aside_reason is null order by all
    """) == [
        ("#1001", "B-1", True, "2025-05-11", 300, "Quay", "store", "Peak"),
        ("#1001", "Wax", True, "2025-05-11", 9, "Quay", "store", "Glide"),
        ("#1002", "B-1", False, "2025-05-12", 300, None, "online", "Peak"),
    ]
    assert workbench.rows("""
        select count_if(set_aside_reason = 'cancelled'), count_if(customer_id like '%@%') from stg_endcap__transactions
    """) == [(2, 0)]


def test_a_preset_names_the_column_that_it_lacks(workbench):
    with pytest.raises(DbtFailure, match="shopify preset needs the column Created at"):
        workbench.run("+stg_endcap__transactions", transactions="Name,Total\n#1,3\n", presets=["shopify"])


def test_ga4_items_are_unnested_by_what_the_visitor_did(workbench, tmp_path):
    def item(name, quantity=None):
        return {
            "item_name": name,
            "item_brand": "(not set)",
            "item_category": "Home",
            "quantity": quantity,
            "price": 2.0,
        }

    events = [
        ("page_view", [], None),
        ("view_item", [item("Mug"), item("Pen")], None),
        ("view_item", [item("Mug")], None),
        ("add_to_cart", [item("Pen"), item("Mug", 1)], None),
        ("purchase", [item("Mug", 3), item("Pen", 1)], "member"),
    ]
    export = pd.DataFrame(events, columns=["event_name", "items", "user_id"]).assign(
        user_pseudo_id="123.0456",
        event_timestamp=[1610323200_000_000 + second * 1_000_000 for second in range(len(events))],
        ecommerce=[{"transaction_id": "T1"}] * len(events),
    )
    export.to_parquet(tmp_path / "events.parquet")
    workbench.run("+int_endcap__visitors", events=tmp_path / "events.parquet", presets=["ga4"])

    assert workbench.rows(
        "select event_type, product_id, brand, visitor_id from stg_endcap__events order by occurred_at, 2"
    ) == [
        ("other", None, None, "member"),
        ("category_view", None, None, "member"),
        ("view", "Mug", None, "member"),
        ("cart", "Mug", None, "member"),
        ("purchase", "Mug", None, "member"),
        ("purchase", "Pen", None, "member"),
    ]
    assert workbench.rows(
        "select basket_id, product_id, amount, purchased_at from stg_endcap__transactions order by 2"
    ) == [
        ("T1", "Mug", 6, datetime(2021, 1, 11, 0, 0, 4)),
        ("T1", "Pen", 2, datetime(2021, 1, 11, 0, 0, 4)),
    ]


def test_ga4_as_json_may_lack_the_fields_that_are_always_null(workbench, tmp_path):
    (path := tmp_path / "events.jsonl").write_text(
        '{"event_timestamp": "1610323200000000", "event_name": "view_item", "user_pseudo_id": "1.20", '
        '"items": [{"item_name": "Mug", "item_id": "7"}], "ecommerce": {}}'
    )
    workbench.run("+stg_endcap__events +stg_endcap__products", events=path, presets=["ga4"])
    assert workbench.rows("select visitor_id, event_type, product_id, brand from stg_endcap__events") == [
        ("1.20", "view", "Mug", None)
    ]


def test_the_click_log_survives_its_quotes(workbench):
    workbench.run("+stg_endcap__events", events=CLICK_LOG, presets=["click_log"])
    assert workbench.rows("""
        select visitor_id, occurred_at::date::text, event_type, product_id, category, set_aside_reason
        from stg_endcap__events order by occurred_at, product_id
    """) == [
        ("A1", "2013-05-03", "view", "699", "kitchen", None),
        ("A1", "2013-05-04", "cart", "871", None, None),
        ("B2", "2013-11-06", "other", None, None, None),
        ("B2", "2013-11-06", "category_view", "1", None, None),
        ("B2", "2013-11-06", "category_view", "2", None, None),
        ("B2", "2013-12-08", "purchase", "570", None, None),
        (None, None, None, None, None, "missing_customer_id"),
    ]


def test_event_names_are_mapped_or_refused(workbench):
    events = "customer_id,occurred_at,event_type\nv,20190616,1\nv,20190616,4\nv,20190617,Add to cart\n"
    with pytest.raises(DbtFailure, match=r'event_type cannot be read .* such as "1".*endcap_event_names'):
        workbench.run("+stg_endcap__events", events=events)
    workbench.run("+stg_endcap__events", events=events, event_names={1: "view", 4: "purchase"})
    assert workbench.rows("select event_type, day(occurred_at) from stg_endcap__events order by 1") == [
        ("cart", 17),
        ("purchase", 16),
        ("view", 16),
    ]
