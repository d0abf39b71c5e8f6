"""Simulated shops whose answers are known."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from endcap.demo import truth

MONTHS = pd.date_range("2024-01-01", "2024-07-01", freq="MS")
CUSTOMERS = 8000


def simulate(brands, channel, seed):
    """`brands` maps a name to its odds ratio, and to women's and men's share of events and base odds of buying.

    A hidden activity level drives both how much a customer clicks and how much they buy.
    """
    rng = np.random.default_rng(seed)
    activity, is_man = rng.gamma(1.5, 1 / 1.5, CUSTOMERS), rng.integers(2, size=CUSTOMERS)
    events, lines = [], []

    def rows(counts, month, column, **columns):
        moments = month + pd.to_timedelta(rng.random(counts.sum()) * month.days_in_month, unit="D").floor("s")
        return pd.DataFrame(
            {"customer_id": np.arange(CUSTOMERS).repeat(counts).astype(str), column: moments, **columns}
        )

    viewed = dict.fromkeys(brands, False)
    for month in MONTHS[:-1]:
        events.append(rows(rng.poisson(2 * activity), month, "occurred_at", event_type="other"))
        for brand, (odds_ratio, shares, base_odds) in brands.items():
            odds = np.take(base_odds, is_man) * activity * np.where(viewed[brand], odds_ratio, 1)
            lines.append(rows(rng.binomial(1, odds / (1 + odds)), month, "purchased_at", product_id=brand))
            viewed[brand] = rng.poisson(np.take(shares, is_man) * activity)
            events.append(rows(viewed[brand], month, "occurred_at", event_type="view", product_id=brand))
    ids = np.arange(CUSTOMERS)
    return {
        "events": pd.concat(events, ignore_index=True),
        "transactions": pd.concat(lines).assign(channel=channel, basket_id=lambda frame: np.arange(len(frame))),
        "products": pd.DataFrame({"product_id": list(brands), "brand": list(brands)}),
        "customers": pd.DataFrame(
            {"customer_id": ids.astype(str), "gender": np.take(["f", "m"], is_man), "is_contactable": ids % 10 > 0}
        ),
    }


@pytest.fixture(scope="module", params=range(2))
def planted(build, request):
    brands = {
        "Simpson": (2, (1.5, 0.02), (0.004, 0.08)),  # women browse it, and men buy it
        "Strong": (6, (0.2, 0.2), (0.3, 0.3)),
        "Offputting": (0.5, (0.3, 0.3), (0.05, 0.05)),
    }
    shop = simulate(brands, "store", request.param)
    shop["events"] = shop["events"].query("not '2024-03-10' <= occurred_at < '2024-03-15'")
    return build("+tag:browse_effect", shop, as_of="2024-07-01"), shop


def test_simpsons_paradox_is_resolved(planted):
    db, _ = planted
    [(crude, low, high)] = db.sql("""select crude_odds_ratio, ci_low, ci_high
        from endcap__browse_summary where brand = 'Simpson'""").fetchall()
    assert crude < 1 < low < 2 < high


def test_each_brand_gets_its_class_and_a_sentence_that_claims_no_cause(planted):
    summary = planted[0].sql("from endcap__browse_summary").df().set_index("brand")
    assert summary.action.to_dict() == {
        "Simpson": "worth a nudge",
        "Strong": "will buy anyway",
        "Offputting": "no sign",
    }
    assert summary.sentence.str.endswith("association, not cause.").all()
    assert (
        f"Strong had {summary.odds_ratio['Strong']:.2f} times the odds of buying it in a store"
        in summary.sentence["Strong"]
    )


def test_a_period_with_gaps_keeps_its_estimate_and_stays_out_of_the_summary(planted):
    db, _ = planted
    effects = db.sql("from endcap__browse_effects where brand = 'Strong' and stratified_by = 'adjusted'").df()
    assert effects.period_start[effects.has_gaps].dt.month.tolist() == [4]
    assert effects.odds_ratio.notna().all()
    summed = db.sql("select period_count, browser_count from endcap__browse_summary where brand = 'Strong'").fetchall()
    assert summed == [(4, effects[~effects.has_gaps].eval("browsed_bought + browsed_only").sum())]


def test_the_nudge_list_holds_contactable_recent_browsers_who_have_not_bought(planted):
    db, shop = planted
    browsers = shop["events"].query("product_id == 'Simpson' and occurred_at >= '2024-06-01'").customer_id
    buyers = shop["transactions"].query("product_id == 'Simpson' and purchased_at >= '2024-06-01'").customer_id
    expected = (set(browsers) - set(buyers)) & set(shop["customers"].query("is_contactable").customer_id)
    nudges = db.sql("select customer_id, brand from endcap__browse_nudges").fetchall()
    assert sorted(nudges) == [(customer, "Simpson") for customer in sorted(expected)]


@pytest.mark.parametrize("seed", range(2))
def test_a_shop_where_activity_alone_drives_browsing_and_buying_gets_no_nudges(build, seed):
    shares = [0.05, 0.1, 0.2, 0.4, 0.8, 1.6]
    shop = simulate({f"Brand {share}": (1, (share, share), (0.05, 0.05)) for share in shares}, "online", seed)
    db = build("+tag:browse_effect", shop, browse_channel="online")
    summary = db.sql("from endcap__browse_summary").df()
    assert (summary.crude_odds_ratio > 1.4).all()
    assert summary.odds_ratio.tolist() == approx([1] * len(shares), abs=0.2)
    assert db.sql("select distinct action from endcap__browse_actions").fetchall() == [("no sign",)]
    assert db.sql("from endcap__browse_nudges").fetchall() == []


def test_the_demos_odds_ratios_are_recovered_for_each_brand_and_gender(simulated):
    actions = (
        simulated.sql("from endcap__browse_actions where stratified_by = 'gender'").df().set_index(["brand", "stratum"])
    )
    for brand, by_gender in truth.BROWSE_ODDS_RATIOS.items():
        for gender, planted_ratio in by_gender.items():
            row = actions.loc[brand, gender]
            standard_error = np.log(row.ci_high / row.odds_ratio) / 1.96
            assert abs(np.log(row.odds_ratio / planted_ratio)) < 3 * standard_error < 0.6
            assert row.crude_odds_ratio > 1.3 * planted_ratio


def test_the_demos_brands_are_classed_as_planted(simulated):
    rows = simulated.sql("select brand, action, differs_by from endcap__browse_summary order by brand").fetchall()
    assert [row for row in rows if row[0] in truth.BROWSE_ODDS_RATIOS] == [
        ("Aldermoor", "no sign", None),
        ("Lumessa", "worth a nudge", "gender"),
        ("Quillfern", "no sign", None),
        ("Tessary", "worth a nudge", None),
        ("Voltwick", "worth a nudge", None),  # a strong link, but most of its browsers do not buy
    ]


def test_each_customers_own_stratum_decides_where_the_link_differs(simulated):
    genders = simulated.sql("""
        select brand, list(distinct gender order by gender) from endcap__browse_nudges
        left join (select customer_id, value as gender from int_endcap__customer_attributes where attribute = 'gender')
            using (customer_id)
        group by brand
    """)
    assert dict(genders.fetchall()) == {
        "Lumessa": ["female"],
        **{brand: ["female", "male", None] for brand in ("Tessary", "Voltwick")},
    }
    [(sentence,)] = simulated.sql("select sentence from endcap__browse_summary where brand = 'Lumessa'").fetchall()
    assert "female" in sentence


def test_brands_with_no_planted_link_show_none(demo, reseeded):
    query = "select brand, odds_ratio, ci_low, ci_high from endcap__browse_summary where ci_low > 0"
    found = pd.concat(db.sql(query).df() for db in (demo, *reseeded.values()))
    found = found[~found.brand.isin(["Tessary", "Voltwick", "Lumessa"])]
    weights = np.log(found.ci_high / found.ci_low) ** -2
    assert np.exp(np.average(np.log(found.odds_ratio), weights=weights)) == approx(1, abs=0.05)
    assert ((found.ci_low < 1) & (found.ci_high > 1)).mean() > 0.88


def test_a_channel_that_was_asked_for_does_not_fall_back(build):
    events = simulate({"Leaf": (1, (0.1, 0.1), (0.01, 0.01))}, "store", 0)["events"].sample(500, random_state=0)
    db = build("+endcap__methods", {"events": events.replace("other", "purchase")}, browse_channel="online")
    [(reason,)] = db.sql("select reason from endcap__methods where method = 'browse_effect'").fetchall()
    assert "endcap_browse_channel is online" in reason
