"""Shapes that real exports have, through staging and the shared rules."""

import pytest
from dbt_runs import DbtFailure

HEADER = "basket_id,product_id,customer_id,purchased_at,quantity,amount\n"
PURCHASES = """
    select basket_id, list(product_id || ' ' || quantity::int || ' ' || amount::int order by product_id)
    from int_endcap__purchases join int_endcap__baskets using (basket_key) join int_endcap__products using (product_key)
    group by basket_key, basket_id order by basket_key
"""


def test_baskets_credits_and_stray_values(workbench):
    lines = f"""{HEADER}
        late,steak,ana,2024-03-01 23:50,1,30
        late,port,ana,2024-03-02 00:10,1,8
        late,soup,ana,2024-03-02 12:30,1,6
        reused,soup,ana,2024-03-03 23:50,1,6
        reused,port,ben,2024-03-04 00:10,1,8
        kept,kettle,cy,2024-03-05,1,30
        kept,tea,cy,2024-03-05,1,2
        refund,kettle,cy,2024-03-06,1,-30
        discounted,cake,dee,2024-03-07,2,10
        discounted,cake,dee,2024-03-07,,-1
        discounted,jam,dee,2024-03-07,1,4
        discounted,jam,dee,2024-03-07,0,-1
        one_voided,cake,dee,2024-03-08,2,10
        one_voided,cake,dee,2024-03-08,1,-5
        one_voided,jam,dee,2024-03-08,2,8
        one_voided,jam,dee,2024-03-08,-1,4
        barcode,tea,dee,2024-03-09,5012345678900,2
        walk_in,tea,Walk-in Customer,2024-03-10,1,2
        walk_in,#N/A,Walk-in Customer,2024-03-10,1,0
        zero,tea,00000000-0000-0000-0000-000000000000,2024-03-11,1,2
        Total,,,,,74"""
    workbench.run(
        "+endcap__data_quality +endcap__totals +int_endcap__purchases",
        "build",
        transactions=lines.replace("\n\n", "\n"),
    )

    assert workbench.rows(PURCHASES) == [
        ("late", ["port 1 8", "steak 1 30"]),
        ("late", ["soup 1 6"]),
        ("reused", ["soup 1 6"]),
        ("reused", ["port 1 8"]),
        ("kept", ["tea 1 2"]),
        ("discounted", ["cake 2 9", "jam 1 3"]),
        ("one_voided", ["cake 1 5", "jam 1 4"]),
        ("walk_in", ["tea 1 2"]),
        ("zero", ["tea 1 2"]),
    ]
    assert dict(
        workbench.rows("select check_name, row_count from endcap__data_quality where outcome = 'set_aside'")
    ) == {
        "refund_or_discount": 4,
        "return": 1,
        "implausible_quantity": 1,
        "no_product_or_amount": 1,
        "blank_or_total": 1,
    }
    assert workbench.rows("select note from endcap__totals") == [
        ("read 9 baskets, 4 customers, 7 products, sales of 85.00 after returns, from 2024-03-01 to 2024-03-11.",)
    ]


def test_orders_may_be_apart_from_their_lines(workbench):
    workbench.run(
        "+endcap__data_quality",
        "build",
        transactions="basket_id,product_id\n1,pasta\n1,pesto\n2,pasta\n3,tea\n4,jam\n",
        orders="basket_id,customer_id,date,status\n1,ana,2024-03-01,paid\n1,ana,2024-03-01,paid\n"
        "2,ben,2024-03-02,paid\n3,ana,2024-03-02,refunded\n",
        columns={"orders": {"is_cancelled": "status"}},
    )
    assert workbench.rows(
        "select basket_id, customer_id, day(purchased_at), line_count from int_endcap__baskets order by 1"
    ) == [
        ("1", "ana", 1, 2),
        ("2", "ben", 2, 1),
    ]
    assert workbench.rows(
        "select input_name, check_name from endcap__data_quality where outcome = 'set_aside' order by all"
    ) == [
        ("orders", "repeated_basket_id"),
        ("transactions", "cancelled"),
        ("transactions", "missing_order"),
    ]


def test_two_retailers_keep_their_stores_and_products_apart(workbench):
    inputs = {
        "transactions": "retailer,store_id,basket_id,product_id\nGrocer,1,1,100\nTools,1,1,100\nTools,2,1,100\n",
        "products": "retailer,product_id,product_name\nGrocer,100,Juice\nTools,100,Drill\n",
    }
    with pytest.raises(DbtFailure, match="product_id 100 is described differently at two retailers"):
        workbench.run("+int_endcap__products", **inputs)

    joined = {name: {"product_id": ["retailer", "product_id"]} for name in inputs}
    workbench.run("+endcap__upsell_stores", **inputs, columns=joined)
    assert workbench.rows(
        "select store_id, product_name from endcap__upsell_stores natural join int_endcap__products order by 1"
    ) == [("2", "Drill"), ("Grocer|1", "Juice"), ("Tools|1", "Drill")]


def test_an_undated_line_does_not_put_an_old_product_back_in_its_store(workbench):
    lines = [
        "old,2023-01-02",
        "old,",
        "undated,",
        *(f"tea,2023-{month:02}-03" for month in range(1, 13) for _ in range(9)),
    ]
    transactions = "store_id,basket_id,product_id,purchased_at\n" + "".join(
        f"1,{n},{line}\n" for n, line in enumerate(lines)
    )
    workbench.run("+endcap__upsell_stores", transactions=transactions)
    assert workbench.rows(
        "select product_id from endcap__upsell_stores natural join int_endcap__products order by 1"
    ) == [
        ("tea",),
        ("undated",),
    ]


MONTH = HEADER + "".join(f"{day},tea,,2024-03-{day:02},1,2\n" for day in range(1, 31))
REFUSALS = {
    "stops on 2024-03-30, then has 1 more rows from 2024-05-30.* endcap_as_of to 2024-03-31": {
        "transactions": MONTH + "99,tea,,2024-05-30,1,2\n"
    },
    "several currencies, such as EUR and USD": {
        "transactions": "basket_id,product_id,amount,Currency\n1,a,5,EUR\n2,a,5,usd\n"
    },
    "3 of the 33 rows of transactions would be lost, mostly for having no basket_id": {
        "transactions": MONTH + ",tea,,2024-03-30,1,2\n" * 3
    },
    "orders has different rows for the basket_id 1": {
        "transactions": "basket_id,product_id\n1,tea\n",
        "orders": "basket_id,date\n1,2024-03-01\n1,2024-03-02\n",
    },
}


@pytest.mark.parametrize(("message", "inputs"), REFUSALS.items(), ids=range(len(REFUSALS)))
def test_what_would_give_wrong_totals_stops_the_run(workbench, message, inputs):
    with pytest.raises(DbtFailure, match=message):
        workbench.run("+int_endcap__span", **inputs)
