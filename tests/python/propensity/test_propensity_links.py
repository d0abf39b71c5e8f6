"""A link made at a purchase must not tell an earlier window that the purchase is coming."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

DAYS = pd.date_range("2024-01-01", periods=56)


def shop():
    """Everyone browses alike on a phone and a laptop, and buys at random. Only buying links the two."""
    random, people = np.random.default_rng(0), 2500
    day, device = np.nonzero(random.random((len(DAYS), 2 * people)) < 0.25)
    views = pd.DataFrame(
        {"customer_id": [f"d{each}" for each in device], "occurred_at": DAYS[day], "event_type": "view"}
    )
    buyers = np.flatnonzero(random.random(people) < 0.5)
    at = DAYS[random.integers(len(DAYS), size=len(buyers))] + pd.Timedelta(hours=12)
    orders = pd.DataFrame(
        {"customer_id": [f"d{2 * each}" for each in buyers], "occurred_at": at, "event_type": "purchase"}
    )
    links = pd.concat(
        pd.DataFrame(
            {"visitor_id": [f"d{2 * each + n}" for each in buyers], "customer_id": buyers + 1000, "linked_at": at}
        )
        for n in (0, 1)
    )
    return pd.concat([views, orders]), links


@pytest.mark.parametrize("dating", ["true", "absent", "backdated"])
def test_only_links_that_were_known_join_a_past_history(build, dating):
    events, links = shop()
    links = {"true": links, "absent": links.drop(columns="linked_at"), "backdated": links.assign(linked_at=DAYS[0])}
    db = build("+int_endcap__propensity_features", {"events": events, "identities": links[dating]})
    [(buyers_views, others_views)] = db.sql("""
        select avg(views) filter (bought), avg(views) filter (not bought) from int_endcap__propensity_features
        where role = 'test' and purchase_days = 0 and customer_id not in (
            select customer_id from int_endcap__events where event_type = 'purchase' and occurred_at < cutoff_at
        )
    """).fetchall()
    assert buyers_views / others_views == approx(1.9 if dating == "backdated" else 1, rel=0.15)
