"""The SQL against a count made one visitor and one event at a time."""

import hashlib
import math
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from endcap.propensity import features, tables

AS_OF = datetime(2024, 3, 1, 10, 15)
DAY, HOUR, TICK = timedelta(days=1), timedelta(hours=1), timedelta(microseconds=1)
HISTORY, COOLDOWN, HORIZON, LOOKBACK = 4 * DAY, 2 * HOUR, 5 * DAY, 9 * DAY
EDGE_CUTOFF = AS_OF - 8 * DAY
MISSING_DAYS = pd.to_datetime(["2024-02-08", "2024-02-09"])
SETTINGS = {
    "as_of": str(AS_OF),
    "propensity_history_days": 4,
    "propensity_cooldown_hours": 2,
    "propensity_horizon_days": 5,
    "propensity_lookback_days": 9,
    "propensity_step_days": 2,
    "propensity_min_coverage": 0.65,
    "propensity_store_purchases": True,
    "propensity_holdout_share": 0.3,
}
STEPS = ["view", "category_view", "cart", "checkout", "purchase"]
PURCHASE_OFFSETS = {
    "before_cutoff": -TICK,
    "at_cutoff": 0 * HOUR,
    "in_cooldown": COOLDOWN - TICK,
    "at_horizon_start": COOLDOWN,
    "before_horizon_end": COOLDOWN + HORIZON - TICK,
    "at_horizon_end": COOLDOWN + HORIZON,
}


def make_inputs(extra_days=0):
    random, size = np.random.default_rng(0), 4000
    events = pd.DataFrame(
        {
            "customer_id": (random.random(size) ** 3 * 90 + 100).astype(int).astype(str),
            "occurred_at": AS_OF - pd.to_timedelta(random.integers(1, 30 * 96, size) * 15, unit="min"),
            "event_type": random.choice([*STEPS, "other"], size, p=[0.4, 0.15, 0.15, 0.1, 0.05, 0.15]),
            "category": random.choice(["a", "b", "c", None], size),
        }
    )
    edges = [(name, EDGE_CUTOFF + offset, "purchase") for name, offset in PURCHASE_OFFSETS.items()]
    edges += [(name, EDGE_CUTOFF - DAY, "view") for name in [*PURCHASE_OFFSETS, "store_buyer"]]
    edges += [("at_history_start", EDGE_CUTOFF - HISTORY, "view"), ("too_early", EDGE_CUTOFF - HISTORY - TICK, "view")]
    edges += [(str(100 + visitor), AS_OF + day * DAY, "purchase") for day in range(extra_days) for visitor in range(50)]
    events = pd.concat([events, pd.DataFrame(edges, columns=events.columns[:3])])
    baskets = [(str(100 + day), AS_OF - day * DAY - HOUR) for day in range(31)] + [("store_buyer", EDGE_CUTOFF + DAY)]
    transactions = pd.DataFrame(baskets, columns=["customer_id", "purchased_at"])
    return {
        "events": events[~events.occurred_at.dt.normalize().isin(MISSING_DAYS)],
        "transactions": transactions.assign(basket_id=transactions.index, product_id="milk"),
        "customers": pd.DataFrame({"customer_id": ["100", "101", "102"], "is_contactable": [False, False, True]}),
    }


@pytest.fixture(scope="module")
def built(build):
    return build("+tag:propensity", make_inputs(), **SETTINGS)


def count_by_hand(events, purchases, cutoff):
    def age(event):
        return math.ceil((cutoff - event.occurred_at) / (HOUR / 2))

    def decayed(some, hours):
        return sum(0.5 ** (age(event) / 2 / hours) for event in some)

    past = [event for event in events if event.occurred_at < cutoff]
    history = [event for event in past if event.occurred_at >= cutoff - HISTORY]
    earlier = [event for event in past if cutoff - LOOKBACK <= event.occurred_at < cutoff - HISTORY]
    ages, past_ages = {age(event) for event in history}, {age(event) for event in past}
    last_purchase = min((age(event) for event in past if event.event_type == "purchase"), default=math.inf)
    bought_at = [at for at in purchases if cutoff - LOOKBACK <= at < cutoff]
    starts = [start for start in ages if start + 1 not in past_ages]
    row = {
        "bought": any(cutoff + COOLDOWN <= at < cutoff + COOLDOWN + HORIZON for at in purchases),
        "categories": len({event.category for event in history if pd.notna(event.category)}),
        "visits": len(starts),
        "visits_decayed_4d": sum(0.5 ** (start / 192) for start in starts),
        "active_days": len({math.ceil(half_hours / 48) for half_hours in ages}),
        "active_half_hours": len(ages),
        "days_first_to_last": (max(ages) - min(ages)) / 48,
        "earlier_actions": len(earlier),
        "earlier_visits": len({age(event) for event in earlier if age(event) + 1 not in past_ages}),
        "earlier_carts": sum(event.event_type == "cart" for event in earlier),
        "purchase_days": len({at.date() for at in bought_at}),
        "days_since_any_purchase": (cutoff - max(bought_at, default=cutoff - LOOKBACK)) / DAY,
    }
    for step in ["action", *STEPS]:
        some = [event for event in history if step in ("action", event.event_type)]
        still_open = [event for event in some if age(event) < last_purchase]
        times = [event.occurred_at for event in some]
        row |= {f"{step}s": len(some), f"days_since_{step}": min(map(age, some), default=48 * HISTORY.days) / 48}
        row |= {
            f"{step}s_decayed_{name}": decayed(some, hours) for name, hours in {"6h": 6, "1d": 24, "4d": 96}.items()
        }
        row |= {f"open_{step}s": len(still_open), f"open_{step}s_decayed_4d": decayed(still_open, 96)}
        row |= {f"{step}s_{n}h": sum(at >= cutoff - n * HOUR for at in times) for n in (24, 48, 72)}
        row |= {f"{step}s_hour_{n}": sum(at.hour == n for at in times) for n in range(24)}
        row |= {f"{step}s_weekday_{n}": sum(at.weekday() == n for at in times) for n in range(7)}
    return row


def test_every_feature_and_label_matches_a_count_by_hand(built):
    inputs = make_inputs()
    events, baskets = inputs["events"], inputs["transactions"]
    found = tables.with_clocks(built.table("int_endcap__propensity_features").to_arrow_table())
    assert found.cutoff_at.nunique() >= 8
    for (cutoff, _), rows in found.groupby(["cutoff_at", "role"]):
        is_in_history = events.occurred_at.between(cutoff - HISTORY, cutoff, inclusive="left")
        assert sorted(rows.customer_id) == sorted(set(events.customer_id[is_in_history]))
    for visitor, rows in found.groupby("customer_id"):
        own = list(events[events.customer_id == visitor].itertuples())
        purchases = [event.occurred_at for event in own if event.event_type == "purchase"]
        purchases += list(baskets.purchased_at[baskets.customer_id == visitor])
        for row in rows.to_dict("records"):
            expected = count_by_hand(own, purchases, row["cutoff_at"])
            names = features.DEFAULT if row["role"] == "live" else [*features.ALL, "bought"]
            assert {name: row[name] for name in names} == approx({name: expected[name] for name in names}, abs=3e-4)


def test_a_purchase_at_an_edge_is_a_feature_or_a_label_and_never_both(built):
    rows = built.sql(f"""
        select customer_id, (purchases, bought) from int_endcap__propensity_features
        where cutoff_at = '{EDGE_CUTOFF}' and contains(customer_id, '_')
    """)
    assert dict(rows.fetchall()) == {
        "at_history_start": (0, False),
        "before_cutoff": (1, False),
        "at_cutoff": (0, False),
        "in_cooldown": (0, False),
        "at_horizon_start": (0, True),
        "before_horizon_end": (0, True),
        "at_horizon_end": (0, False),
        "store_buyer": (0, True),
    }


def test_missing_days_skip_a_window_or_discount_its_non_buyers(built):
    windows = built.sql("from endcap__propensity_windows where role != 'live' and design != 'outlook'").df()
    for window in windows.itertuples():
        minutes = pd.date_range(window.horizon_starts_at, window.horizon_ends_at, freq="min", inclusive="left")
        share = 1 - minutes.normalize().isin(MISSING_DAYS).mean()
        assert window.horizon_ends_at <= AS_OF
        assert window.logged_share == approx(share, abs=1e-4)
        assert (window.role == "skipped") == (share < 0.65)
    assert "skipped" in set(windows.role)
    partial = windows[windows.logged_share.between(0.65, 0.99)].iloc[0]
    weights = built.sql(
        f"select bought, weight from int_endcap__propensity_features where cutoff_at = '{partial.cutoff_at}'"
    )
    assert set(weights.fetchall()) == {(True, 1), (False, partial.logged_share)}


def test_the_audience_leaves_out_those_who_opted_out_and_holds_out_by_id(built):
    scores = built.sql("from endcap__propensity_scores").df().set_index("customer_id")
    audience = built.sql("from endcap__propensity_audience").df().set_index("customer_id")
    [(threshold, size, buyers)] = built.sql(
        "select threshold, audience_count, expected_buyers from endcap__propensity_model"
    ).fetchall()
    assert (scores.probability > 1 / 21).mean() > 0.5  # so a fixed cost would select most of them
    assert (scores.probability[["100", "101"]] > threshold).all()
    assert set(audience.index) == set(scores.index[scores.probability > threshold]) - {"100", "101"}
    assert (size, buyers) == approx((len(audience), audience.probability.sum()))
    assert 0 < size <= 0.2 * len(scores)
    for visitor, arm in audience.arm.items():
        draw = int(hashlib.md5(f"default:{visitor}".encode()).hexdigest()[:8], 16) / 2**32
        assert arm == ("holdout" if draw < 0.3 else "contact")


def test_shuffled_rows_and_rows_after_as_of_change_no_table(built, build):
    inputs = {name: rows.sample(frac=1, random_state=1) for name, rows in make_inputs(extra_days=3).items()}
    again = build("+tag:propensity", inputs, **SETTINGS)
    marts = [name for (name,) in built.sql("show tables").fetchall() if name.startswith("endcap__propensity")]
    assert "endcap__propensity_scores" in marts
    for table in marts:
        assert again.sql(f"from {table} order by all").fetchall() == built.sql(f"from {table} order by all").fetchall()
