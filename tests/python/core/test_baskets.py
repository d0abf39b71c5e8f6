"""The rules that every method shares."""

from collections import defaultdict

import numpy as np
import pandas as pd
from dbt_runs import TINY_SHOP

PURCHASES = """
    select baskets.basket_id, product_id, customer_id, quantity
    from int_endcap__purchases join int_endcap__baskets as baskets using (basket_key)
    join int_endcap__products using (product_key)
"""
QUALITY = "select check_name, row_count from endcap__data_quality where input_name = 'transactions'"


def test_the_tiny_shop_by_hand(workbench):
    workbench.run("+endcap__data_quality +endcap__identity_match +endcap__methods", **TINY_SHOP)

    assert workbench.rows(f"{PURCHASES} order by basket_key, product_id") == [
        ("1", "pasta", "ana", 2),
        ("1", "sauce", "ana", 1),
        ("2", "pasta", "ben", 1),
        ("1", "pasta", None, 1),
        ("1", "sauce", None, 1),
        ("1", "rice", "ana", 1),
        ("1", "tea", "ana", 1),
        ("2", "pasta", "cy", 2),
        ("W1", "tea", "ben", 1),
    ]
    assert dict(workbench.rows(QUALITY)) == {
        "used": 11,
        "non_merchandise": 1,
        "return": 1,
        "zero_quantity": 1,
        "cancelled_by_return": 1,
        "anonymous": 2,
        "placeholder_customer_id": 2,
    }
    assert workbench.rows("from endcap__identity_match") == [(3, 2, 2, 2 / 3)]
    assert workbench.rows("select distinct has_run, reason from endcap__methods") == [(False, "Not built in this run.")]


def test_awkward_lines(workbench):
    till_card = "".join(f"t{n},milk,till,2024-01-0{1 + n % 5},1,a\n" for n in range(60))
    lines = f"""basket_id,product_id,customer_id,purchased_at,quantity,store_id
        restarts,milk,,2024-01-01,1,a
        restarts,milk,,2024-01-01,1,b
        restarts,milk,,2024-01-02,1,a
        mixed,milk,ana,2024-01-01,1,a
        mixed,tea,,2024-01-01,-1,a
        huge,birdie,ben,2024-01-01 09:15,80995,a
        sorry,birdie,ben,2024-01-01 09:27,-80995,a
        voided,milk,,2024-01-01,1,a
        voided,milk,,2024-01-01,-1,a
        late_return,milk,ana,2024-02-01,-1,a
        undated,tea,cy,,1,a
        two_cards,milk,ana,2024-01-03,1,a
        two_cards,tea,ben,2024-01-03,1,a
        two_cards,jam,ben,2024-01-03,1,a
        listed,POST,ana,2024-01-04,1,a
        listed,diesel,ana,2024-01-04,1,a
        unlisted,gift,dee,2024-01-04,1,a
        typo,milk,ana,2024-13-45,1,a
        no_date,milk,ana,1900-01-01,1,a
        {till_card}"""
    workbench.run(
        "+endcap__data_quality +int_endcap__purchases +endcap__non_merchandise_candidates",
        transactions=lines,
        products="product_id,product_name,category\ndiesel,Diesel,FUEL\ngift,Gift card,\nmilk,Coffee milk,\n",
        as_of="2024-02-01",
        non_merchandise_products=["POST"],
        non_merchandise_categories=["Fuel"],
        max_basket_size=2,
    )

    assert workbench.rows(f"{PURCHASES} where basket_id !~ 't\\d+' order by all") == [
        ("mixed", "milk", "ana", 1),
        *[("restarts", "milk", None, 1)] * 3,
        *[("two_cards", product, None, 1) for product in ("jam", "milk", "tea")],
        ("undated", "tea", "cy", 1),
        ("unlisted", "gift", "dee", 1),
    ]
    assert workbench.rows(f"select count(*), count(customer_id) from ({PURCHASES}) where basket_id ~ 't\\d+'") == [
        (60, 0)
    ]
    assert dict(workbench.rows(QUALITY)).items() >= {
        ("return", 3),
        ("after_as_of", 1),
        ("non_merchandise", 2),
        ("unreadable_purchased_at", 2),
        ("shared_till_card", 60),
        ("basket_with_several_customers", 3),
        ("oversized_basket", 3),
        ("undated", 1),
    }
    assert workbench.rows("select product_id from endcap__non_merchandise_candidates") == [("gift",)]


def random_lines(count=600):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "basket_id": [f"{n:04}" for n in range(count)],
            "product_id": rng.choice(list("abcde"), count),
            "customer_id": rng.choice([f"c{n}" for n in range(12)], count),
            "purchased_at": pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(count) * 3, "h"),
            "quantity": rng.choice([-4, -2, -1, 1, 1, 2, 3], count),
        }
    )


def kept_by_brute_force(lines):
    stacks = defaultdict(list)
    for line in lines.itertuples():
        stack = stacks[line.product_id, line.customer_id]
        if line.quantity > 0:
            stack += [line.basket_id] * line.quantity
        else:
            del stack[line.quantity :]
    return sorted((basket, *key, stack.count(basket)) for key, stack in stacks.items() for basket in set(stack))


def test_returns_match_brute_force_at_any_cutoff_and_in_any_row_order(workbench):
    lines = random_lines()
    shuffled = lines.sample(frac=1, random_state=0).to_csv(index=False)
    earlier = lines[lines.purchased_at < "2024-02-01"]

    workbench.run("+int_endcap__purchases +int_endcap__basket_lines", transactions=shuffled)
    assert workbench.rows(f"{PURCHASES} order by all") == kept_by_brute_force(lines)
    assert workbench.rows("""
        select basket_id from int_endcap__basket_lines as lines join int_endcap__baskets using (basket_key)
        where lines.purchased_at < '2024-02-01' and coalesce(cancelled_at >= '2024-02-01', true) order by 1
    """) == [purchase[:1] for purchase in kept_by_brute_force(earlier)]

    workbench.run("+int_endcap__purchases", transactions=shuffled, as_of="2024-02-01")
    assert workbench.rows(f"{PURCHASES} order by all") == kept_by_brute_force(earlier)
