"""Each export here is invented, in the layout of the real one."""

import json
from datetime import datetime

import pandas as pd
import pytest
from dbt_runs import DbtFailure

from endcap.errors import InputError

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
        (None, None, None, None, None, "blank_or_total"),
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


def sales(db):
    """Each line in use: basket, product, whether it has a customer, quantity and amount."""
    return db.sql("""
        select basket_id, product_id, customer_id is not null, quantity::int,
            coalesce(amount, quantity * unit_price)::double
        from transactions where set_aside_as is null and is_cancelled is distinct from 'cancelled' order by all
    """).fetchall()


def test_shopify_amounts_are_after_discounts_and_ids_tell_orders_apart(prepare):
    head = (
        "Name,Id,Email,Phone,Created at,Cancelled at,Subtotal,Discount Amount,"
        "Lineitem quantity,Lineitem name,Lineitem price,Lineitem discount,Lineitem requires shipping\n"
    )
    at = "2024-03-0{} 10:00:00 +0000".format
    first = (
        f"#1,501,ana@example.com,,{at(1)},,,4.00,2,Mug,6.00,2.00,true\n#1,,,,{at(1)},,,,1,Tea,10.00,0,true\n"
        f"#1,,,,{at(1)},,,,1,Tip,2.00,0,false\n#1,,,,{at(1)},,,,1,Gift Card - $10,10.00,0,false\n"
    )
    second = f"#2,502,ben@example.com,,{at(2)},{{}},,0,1,Pot,30.00,0,true\n".format
    free_shipping = f"#3,503,,(07700) 900123,{at(4)},,10.00,5.00,1,Tea,10.00,0,true\n"
    other_store = f"#1,901,,,{at(1)},,,0,1,Mug,6.00,0,true\n"
    db = prepare(
        transactions={
            "a.csv": head + first + second(""),
            "b.csv": head + second(at(3)) + free_shipping,
            "c.csv": head + other_store,
        },
        presets=["shopify"],
    )

    assert sales(db) == [
        ("#1 501", "Gift Card - $10", True, 1, 10),
        ("#1 501", "Mug", True, 2, 8),
        ("#1 501", "Tea", True, 1, 8),
        ("#1 501", "Tip", True, 1, 2),
        ("#1 901", "Mug", False, 1, 6),
        ("#3", "Tea", True, 1, 10),
    ]
    assert db.sql("select product_id from products where not is_merchandise order by 1").fetchall() == [
        ("Gift Card - $10",),
        ("Tip",),
    ]
    assert db.sql("select distinct length(customer_id) from customers").fetchall() == [(64,)]


def ga4_event(minute, name, browser, order=None, *items, user=None):
    """An item is a name, or an id that starts with `sku`. One that ends in ? is only listed, with no quantity."""
    listed = [
        {"item_id": item, "item_name": None if item.startswith("sku") else item, "price": 10}
        | ({} if "?" in item else {"quantity": 1})
        for item in items
    ]
    event = {"event_timestamp": 1709305200_000000 + minute * 60_000000, "event_name": name, "user_id": user}
    return (
        json.dumps(event | {"user_pseudo_id": browser, "ecommerce": {"transaction_id": order}, "items": listed}) + "\n"
    )


def test_ga4_counts_each_order_once_and_gives_it_to_its_own_buyer(prepare):
    a, b, c, d = (f"{letter}B1C2D3E-0000-4000-8000-000000000001" for letter in "ABCD")
    early = ga4_event(0, "add_to_cart", "p1", None, "mug", "tea", "pen?") + ga4_event(
        1, "purchase", "p1", a, "mug", "tea"
    )
    day = [
        early,
        ga4_event(2, "purchase", "p1", a, "tea", "mug"),
        ga4_event(3, "view_item", None, None, "mug", user="member"),
        ga4_event(4, "purchase", None, b, "jam"),
        ga4_event(5, "purchase", "p2", "", "sku9"),
        ga4_event(6, "purchase", "p3", c, "pot", "tea"),
        ga4_event(7, "purchase", "p4", d, "pot", "tea"),
        ga4_event(50, "refund", "server", c),
        ga4_event(51, "refund", "p4", d, "tea"),
    ]
    db = prepare(
        events={"events_20240301.jsonl": "".join(day), "events_intraday_20240301.jsonl": early}, presets=["ga4"]
    )

    assert [line[:4] for line in sales(db)] == [
        *((a, product, True, 1) for product in ("mug", "tea")),
        (b, "jam", False, 1),
        *((c, product, True, quantity) for product in ("pot", "tea") for quantity in (-1, 1)),
        *((d, "pot", True, 1), (d, "tea", True, -1), (d, "tea", True, 1)),
        ("p2/1709305500000000", "sku9", True, 1),
    ]
    assert db.sql("select distinct customer_id from transactions where basket_id = ?", params=[c]).fetchall() == [
        ("p3",)
    ]
    assert db.sql("""
        select customer_id, event_type, product_id from events
        where set_aside_as is null and customer_id in ('p1', 'member') order by all
    """).fetchall() == [
        ("member", "view", "mug"),
        *(("p1", kind, product) for kind in ("cart", "purchase") for product in ("mug", "tea")),
    ]


def test_squares_item_sales(prepare):
    export = """\
Date,Time,Category,Item,Qty,Price Point Name,SKU,Net Sales,Transaction ID,Location,Customer ID,Channel
2024-03-01,10:00:00,Drinks,Latte,1.0,Large,,$4.50,a1,Quay,,Example Cafe LLC
2024-03-01,10:00:00,None,Scone,2.0,Regular,S-1,$6.00,a1,Quay,,Example Cafe LLC
2024-03-01,10:00:00,None,Custom Amount,1.0,,,$1.00,a1,Quay,,Example Cafe LLC
2024-03-02,11:00:00,None,Scone,-1.0,Regular,,-$3.00,a2,Quay,K1,Square Online
"""
    db = prepare(transactions=export, presets=["square"])
    assert sales(db) == [
        ("a1", "Custom Amount", False, 1, 1),
        ("a1", "Latte (Large)", False, 1, 4.5),
        ("a1", "S-1", False, 2, 6),
        ("a2", "S-1", True, -1, -3),
    ]
    assert db.sql("select distinct hour(purchased_at), store_id, channel from transactions order by 1").fetchall() == [
        (10, "Quay", "store"),
        (11, "Quay", "online"),
    ]
    assert db.sql("select product_name, category from products where is_merchandise order by 1").fetchall() == [
        ("Latte (Large)", "Drinks"),
        ("Scone", None),
    ]


def test_a_row_of_names_is_a_basket(prepare):
    db = prepare(
        transactions={"a.csv": 'milk\npasta,"pesto, green",\n', "b.csv": "sep=;\nmilk;tea\n"}, presets=["basket_rows"]
    )
    assert db.sql(
        "select list(product_id order by product_id) from transactions where set_aside_as is null "
        "group by basket_id order by 1"
    ).fetchall() == [
        (["milk"],),
        (["milk", "tea"],),
        (["pasta", "pesto, green"],),
    ]
    with pytest.raises(InputError, match="may be a title or a basket"):
        prepare(transactions="June\n\nmilk,tea\n", presets=["basket_rows"])
