"""Random small shops through dbt, against a count made customer by customer."""

from collections import Counter
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pytest import approx
from scipy.stats import false_discovery_control
from statsmodels.stats.contingency_tables import StratifiedTable

from endcap.browse_effect.summary import summarise

BRANDS = {"p0": "Leaf", "p1": "Leaf", "p2": "O'Dale {{ 1 }}", "p3": "Moor", "p4": None}
CATEGORIES = {"p0": "Tea", "p1": "Milk", "p2": "Milk", "p3": "Tea", "p4": "Jam"}
START = pd.Timestamp("2023-01-01")
BANDS = [1, 2, 3, 4, 6, 8, 12, 16, 23, 32, 46, 64]


def random_shop(seed, days):
    """Half the rows fall at midnight, so that some are exactly on a period's edge."""
    rng = np.random.default_rng(seed)

    def moments(count):
        seconds = rng.integers(days, size=count) * 86400 + rng.integers(86400, size=count) * rng.integers(2, size=count)
        return START + pd.to_timedelta(seconds, unit="s")

    def people(count, shares):
        return rng.choice([f"c{i}" for i in range(len(shares))], count, p=shares / shares.sum())

    events = pd.DataFrame(
        {
            "customer_id": people(6000, 1 / np.arange(1, 441)),  # from c400 on, nobody is a known customer
            "occurred_at": moments(6000),
            "event_type": rng.choice(["view", "other", "purchase"], 6000, p=[0.5, 0.35, 0.15]),
            "product_id": rng.choice(list(BRANDS), 6000),
        }
    )
    transactions = pd.DataFrame(
        {
            "basket_id": np.arange(5000).astype(str),
            "customer_id": people(5000, np.ones(400)),
            "purchased_at": moments(5000),
            "product_id": rng.choice(list(BRANDS), 5000),
            "channel": rng.choice(["store", "online"], 5000, p=[0.7, 0.3]),
        }
    )
    customers = pd.DataFrame(
        {
            "customer_id": [f"c{i}" for i in range(400)],
            "gender": rng.choice(np.array(["f", "m", None]), 400),
            "segment": rng.choice(np.array(["new", "old", "old", None]), 400),
        }
    )
    products = pd.DataFrame({"brand": BRANDS, "category": CATEGORIES}).rename_axis("product_id").reset_index()
    return {"events": events, "transactions": transactions, "customers": customers, "products": products}


def one_row_each(events, outcomes, purchases, brands, starts, length, year, lag, fortnight):
    """Every member of the population, for every brand and period."""
    events, outcomes, purchases = (f.assign(brand=f.product_id.map(brands)) for f in (events, outcomes, purchases))

    def pairs(frame):
        return set(zip(frame.customer_id, frame.brand, strict=True))

    for start in starts:
        exposure_start = start - length if lag else start
        known = events[events.occurred_at.between(start - year, exposure_start + length, "left")]
        exposure = known[known.occurred_at >= exposure_start]
        activity, browsed = Counter(exposure.customer_id), pairs(exposure[exposure.event_type == "view"])
        bought = pairs(outcomes[outcomes.purchased_at.between(start, start + length, "left")])
        earlier = purchases[purchases.purchased_at < start]
        days = earlier.purchased_at.dt.normalize().groupby([earlier.customer_id, earlier.brand])
        doublings, waited = np.log2(days.nunique()) // 1, ((start - days.max()).dt.days - 1) // fortnight
        habits = (doublings.clip(upper=5).astype(str) + waited.clip(upper=5).astype(str)).to_dict()
        online = purchases[purchases.channel != "store"] if lag else purchases[:0]
        before, during = (
            pairs(online[online.purchased_at.between(at, at + length, "left")]) for at in (start - length, start)
        )
        ordered = set(exposure.customer_id[exposure.event_type == "purchase"]) if lag else set()
        for customer in set(known.customer_id):
            band = max((least for least in BANDS if least <= activity[customer]), default=0)
            for brand in set(brands.values()) - {None}:
                cell = 2 * ((customer, brand) not in browsed) + ((customer, brand) not in bought)
                own = customer, brand
                history = habits.get(own), own in before, own in during, customer in ordered
                yield customer, brand, start.date(), band, str(history), cell


def brute_force(*arguments, **options):
    columns = ["customer_id", "brand", "period_start", "band", "history", "cell"]
    people = pd.DataFrame(one_row_each(*arguments, **options), columns=columns)
    return people[people.groupby(["brand", "period_start"]).cell.transform("min") < 3]


def tables(people, keys):
    counts = people.groupby([*keys, "cell"]).size().unstack(fill_value=0).reindex(columns=range(4), fill_value=0)
    return dict(zip(counts.index, counts.itertuples(index=False, name=None), strict=True))


def built_tables(db, stratified_by):
    rows = db.execute(
        """select brand, period_start, stratum, browsed_bought, browsed_only, bought_only, neither
        from endcap__browse_strata where stratified_by = ?""",
        [stratified_by],
    ).fetchall()
    return {row[:3]: row[3:] for row in rows}


def assert_headlines_match(db, people, columns):
    built = db.sql("""select brand, period_start, odds_ratio, browsed_bought, browsed_only, bought_only, neither
        from endcap__browse_effects where stratified_by = 'adjusted'""").fetchall()
    assert {row[:2]: row[3:] for row in built} == tables(people, ["brand", "period_start"])
    ratios = {row[:2]: row[2] for row in built}
    assert sum(bool(ratio) for ratio in ratios.values()) > 5
    for key, members in people.fillna("unknown").groupby(["brand", "period_start"]):
        strata = np.array(list(tables(members, ["band", "history", *columns]).values()))
        if (strata[:, 1] * strata[:, 2]).any():
            assert ratios[key] == approx(StratifiedTable(list(strata.reshape(-1, 2, 2))).oddsratio_pooled)
        else:
            assert ratios[key] is None


def purchase_events(events):
    return events[events.event_type == "purchase"].rename(columns={"occurred_at": "purchased_at"})


@pytest.fixture(scope="module")
def omnichannel(build):
    shop = random_shop(0, days=460)
    db = build("+tag:browse_effect", shop, browse_strata=["gender", ["gender", "segment"]])
    lines, events = shop["transactions"], shop["events"]
    people = brute_force(
        events[events.customer_id.isin(shop["customers"].customer_id)],
        lines[lines.channel == "store"],
        pd.concat([lines, purchase_events(events)]),
        BRANDS,
        pd.date_range("2023-02-01", "2024-04-01", freq="MS"),
        length=pd.DateOffset(months=1),
        year=pd.DateOffset(years=1),
        lag=1,
        fortnight=14,
    )
    return db, shop, people.merge(shop["customers"])


def test_cells_match_for_one_column_and_for_a_cross(omnichannel):
    db, _, people = omnichannel
    assert built_tables(db, "gender") == tables(people, ["brand", "period_start", "gender"])
    crossed = people.dropna().assign(cross=lambda frame: frame.gender + ", " + frame.segment)
    assert built_tables(db, "gender x segment") == tables(crossed, ["brand", "period_start", "cross"])


def test_the_headline_adjusts_for_activity_earlier_purchase_and_every_column(omnichannel):
    db, _, people = omnichannel
    assert_headlines_match(db, people, ["gender", "segment"])


def test_the_summary_adds_each_customers_covariance_to_the_usual_variance(omnichannel):
    db, _, people = omnichannel
    people = people[people.period_start < date(2024, 4, 1)].fillna("unknown")  # April is unfinished
    built = db.sql("""select brand, stratum, odds_ratio, ci_high from endcap__browse_actions
        where stratified_by in ('adjusted', 'gender')""").fetchall()
    covariances = []
    for brand, stratum, odds_ratio, ci_high in built:
        members = people[(people.brand == brand) & ((people.gender == stratum) | (stratum == "all"))]
        keys = ["period_start", "band", "history", "gender", "segment"]
        counts = tables(members, keys)
        peer = StratifiedTable(list(np.reshape(list(counts.values()), (-1, 2, 2))))
        ratio = peer.oddsratio_pooled
        a, b, c, d = np.array([counts[key] for key in members[keys].itertuples(index=False, name=None)]).T
        n = a + b + c + d
        influence = np.array([d, -ratio * c, -ratio * b, a])[members.cell, np.arange(len(members))] / n
        influence -= 2 * (a * d - ratio * b * c) / n**2
        totals = pd.Series(influence).groupby(members.customer_id.to_numpy()).sum()
        covariances.append(((totals**2).sum() - (influence**2).sum()) / (a * d / n**2).sum() ** 2)
        error = np.sqrt(peer.logodds_pooled_se**2 + max(covariances[-1], 0))
        assert (odds_ratio, ci_high) == approx((ratio, ratio * np.exp(1.959964 * error)))
    assert len(built) == 9
    assert max(covariances) > 0


def test_q_values_match_scipy_within_each_family_and_skip_missing_tests(omnichannel):
    db, *_ = omnichannel
    effects = db.sql("select (period_start, stratified_by)::varchar, p_value, q_value from endcap__browse_effects")
    actions = db.sql("""from int_endcap__browse_summaries
        inner join endcap__browse_actions using (brand, stratified_by, stratum)""")
    homogeneity = actions.select(
        "stratified_by = 'adjusted', homogeneity_p_value, homogeneity_q_value, brand, stratified_by"
    ).distinct()
    for tests in (effects, actions.select("stratified_by = 'adjusted', trusted_p_value, q_value"), homogeneity):
        family, p, q = (column for _, column in tests.df().iloc[:, :3].items())
        assert (q > p).any()
        expected = p.dropna().groupby(family).transform(false_discovery_control).reindex(p.index)
        assert q.to_numpy() == approx(expected.to_numpy(), nan_ok=True)


def test_the_summary_is_the_same_a_brand_at_a_time_and_close_on_a_sample(omnichannel):
    db, *_ = omnichannel
    names = ["totals", "cells", "profiles", "visits", "cell_members"]

    def summary(**limits):
        parts = list(summarise(*(db.table(f"int_endcap__browse_{name}") for name in names), 0.95, 5, **limits))
        rows = pa.concat_tables(parts).to_pandas()
        return len(parts), rows.set_index(["brand", "stratified_by", "stratum"]).sort_index()

    (_, whole), (part_count, parts), (_, sampled) = summary(), summary(block_rows=1), summary(max_visits=1000)
    assert part_count == 9
    pd.testing.assert_frame_equal(parts, whole)
    assert sampled.odds_ratio.equals(whole.odds_ratio)
    assert not sampled.ci_high.equals(whole.ci_high)
    assert sampled.ci_high.xs("all", level=2).to_numpy() == approx(whole.ci_high.xs("all", level=2).to_numpy(), rel=0.1)


def test_those_left_out_are_counted(omnichannel):
    db, shop, people = omnichannel
    built = db.sql("""select brand, period_start, missing_attribute_count
        from endcap__browse_effects where stratified_by = 'gender'""").fetchall()
    missing = people.gender.isna().groupby([people.brand, people.period_start]).sum()
    assert {row[:2]: row[2] for row in built} == missing.to_dict()

    march = shop["events"].query("'2023-03-01' <= occurred_at < '2023-04-01'")
    is_known = march.customer_id.isin(shop["customers"].customer_id)
    assert db.sql("""select unlinked_visitor_count, unbranded_view_count
        from endcap__browse_periods where period_start = '2023-04-01'""").fetchall() == [
        (
            march.customer_id[~is_known].nunique(),
            len(march[is_known].query("event_type == 'view' and product_id == 'p4'")),
        )
    ]


def test_the_published_design_by_week_and_category_on_events_alone(build):
    events = random_shop(1, days=70)["events"].assign(category=lambda frame: frame.product_id.map(CATEGORIES))
    settings = {"browse_exposure": "same_period", "browse_period": "week", "browse_by": "category"}
    db = build("+tag:browse_effect", {"events": events}, command="build", **settings)
    purchases, week = purchase_events(events), pd.Timedelta(weeks=1)
    mondays = pd.date_range("2022-12-26", periods=11, freq="7D")
    people = brute_force(
        events, purchases, purchases, CATEGORIES, mondays, length=week, year=52 * week, lag=0, fortnight=7
    )
    assert_headlines_match(db, people, [])
