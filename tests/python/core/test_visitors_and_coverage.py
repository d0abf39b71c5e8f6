import pandas as pd

LINES = "basket_id,product_id,customer_id\n1,tea,17850.0\n2,tea,ben\n"
EVENTS = "customer_id,occurred_at,event_type\n" + "".join(
    f"{visitor},2024-01-01,view\n" for visitor in ("17850", "ben", "phone", "shared")
)
VISITORS = "select visitor_id, customer_id, is_linked from int_endcap__visitors order by 1"


def test_without_identities_equal_ids_are_one_person(workbench):
    workbench.run("+int_endcap__visitors", transactions=LINES, events=EVENTS)
    assert workbench.rows(VISITORS) == [
        ("17850", "17850", True),
        ("ben", "ben", True),
        ("phone", "phone", False),
        ("shared", "shared", False),
    ]


def test_with_identities_only_they_link(workbench):
    identities = "visitor_id,customer_id\nphone,ben\nphone,ben\nshared,ben\nshared,17850\nben,guest\n"
    workbench.run("+int_endcap__visitors", transactions=LINES, events=EVENTS, identities=identities)
    assert workbench.rows(VISITORS) == [
        ("17850", "visitor:17850", False),
        ("ben", "visitor:ben", False),
        ("phone", "ben", True),
        ("shared", "shared", False),
    ]


def test_an_events_brand_takes_the_catalogues_spelling_or_else_the_commonest(workbench):
    brands = ["ACME", "ACME", "zed", "Zed", "Zed"]
    events = "customer_id,occurred_at,event_type,brand\n" + "".join(f"ben,2024-01-01,view,{b}\n" for b in brands)
    workbench.run("+int_endcap__events", transactions=LINES, events=events, products="product_id,brand\ntea,Acme\n")
    assert workbench.rows("select brand, count(*) from int_endcap__events group by 1 order by 1") == [
        ("Acme", 2),
        ("Zed", 3),
    ]


def test_any_refusal_keeps_a_customer_from_contact(workbench):
    customers = "customer_id,is_contactable\nana,yes\nana,no\nben,\ncy,maybe\ndee,TRUE\n"
    workbench.run("+int_endcap__customers", transactions=LINES, customers=customers)
    assert workbench.rows("select customer_id from int_endcap__customers where is_contactable order by 1") == [
        ("ben",),
        ("dee",),
    ]


def test_coverage_flags_outages_but_not_closing_days_or_rare_events(workbench):
    days = pd.date_range("2024-01-01", "2024-03-31")
    open_days = days[(days.day_name() != "Saturday") & (days != "2024-02-14")]
    lines = pd.DataFrame({"basket_id": "1", "product_id": "tea", "purchased_at": open_days.repeat(30)})

    def events(event_type, times):
        return pd.DataFrame({"customer_id": "v", "occurred_at": times, "event_type": event_type})

    carts = days.repeat([2 if day.month == 2 and day.day <= 20 else 40 for day in days])
    log = pd.concat([events("view", days.repeat(100)), events("cart", carts), events("purchase", days[::9])])
    workbench.run("+endcap__coverage", transactions=lines.to_csv(index=False), events=log.to_csv(index=False))

    assert workbench.rows("""
        select feed, kind, min(day)::text, max(day)::text, count(*) from endcap__coverage where is_gap
        group by all order by all
    """) == [("events", "cart", "2024-02-01", "2024-02-20", 20), ("transactions", "all", "2024-02-14", "2024-02-14", 1)]
