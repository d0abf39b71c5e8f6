"""Effects against statsmodels and planted truth."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from endcap.demo import truth

SENT = pd.Timestamp("2024-05-01")
PEOPLE = 3000


def shop():
    """Each person buys at their own rate, some never. Arms are drawn at random unless the name says otherwise."""
    random, days = np.random.default_rng(0), pd.date_range("2024-01-01", "2024-05-20")
    rates = random.gamma(0.7, 0.15, PEOPLE)
    day, person = np.nonzero(random.random((len(days), PEOPLE)) < rates)
    lines = pd.DataFrame({"customer_id": 1000 + person, "purchased_at": days[day], "quantity": 1})
    lines["amount"] = random.gamma(4, 5, len(lines)).round(2)
    returns = lines.sample(frac=0.05, random_state=0).assign(quantity=-1, amount=lambda frame: -frame.amount)
    lines = pd.concat([lines, returns.assign(purchased_at=returns.purchased_at + pd.Timedelta(hours=5))])
    lines = lines.assign(product_id="tea", basket_id=np.arange(len(lines)))

    def campaign(name, is_contacted, days=14):
        arms = {"customer_id": 1000 + np.arange(PEOPLE), "arm": np.where(is_contacted, "mail", "holdout")}
        return pd.DataFrame(arms).assign(campaign=name, sent_at=SENT, ends_at=SENT + pd.Timedelta(days=days))

    campaigns = [campaign(f"idle {number}", random.random(PEOPLE) < 0.7) for number in range(100)]
    campaigns += [
        campaign("running", random.random(PEOPLE) < 0.7, days=60),
        campaign("best customers", rates > 0.05),
        campaign("everyone", rates >= 0),
    ]
    products = pd.DataFrame({"product_id": ["tea"], "unit_cost": [5]})
    return {"transactions": lines, "products": products, "campaigns": pd.concat(campaigns)}


@pytest.fixture(scope="module")
def results(build):
    db = build("+endcap__campaign_results", shop())
    return db.sql("from endcap__campaign_results").df().set_index(["campaign", "arm", "measure"]).sort_index()


def test_totals_and_the_effect_match_a_regression_on_everyone_assigned(results):
    inputs = shop()
    lines, people = inputs["transactions"], inputs["campaigns"].query("campaign == 'idle 0'").set_index("customer_id")
    during = lines[lines.purchased_at.between(SENT, SENT + pd.Timedelta(days=14), "left")]
    people["spend"] = during.groupby("customer_id").amount.sum()
    people["units"] = during.groupby("customer_id").quantity.sum()
    people["before"] = lines[lines.purchased_at < SENT].groupby("customer_id").amount.sum()
    people = people.fillna(0)
    mailed, row = people[people.arm == "mail"], results.loc["idle 0", "mail", "spend"]
    assert (row.customer_count, row.total) == approx((len(mailed), mailed.spend.sum()))
    assert results.total["idle 0", "mail", "margin"] == approx(mailed.spend.sum() - 5 * mailed.units.sum())

    fit = smf.ols("spend ~ arm + before", people).fit(cov_type="HC1")
    error = fit.bse["arm[T.mail]"]
    assert row.effect == approx(fit.params["arm[T.mail]"], abs=0.3 * error)
    assert row.ci_high - row.effect == approx(1.96 * error, rel=0.05)
    assert error < 0.7 * smf.ols("spend ~ arm", people).fit().bse["arm[T.mail]"]


@pytest.mark.parametrize("measure", ["buyers", "orders", "spend", "margin"])
def test_campaigns_that_did_nothing_mostly_show_nothing(results, measure):
    idle = results.xs(("mail", measure), level=[1, 2]).filter(like="idle", axis=0)
    assert len(idle) == 100 and 0.88 < (idle.verdict == "unclear").mean() < 1
    assert idle.differed_before.sum() <= 2


def test_no_verdict_is_given_where_none_is_due(results):
    running, chosen, everyone = (
        results.loc[name, "mail", "spend"] for name in ("running", "best customers", "everyone")
    )
    assert not running.is_finished and pd.isna(running.verdict)
    assert chosen.differed_before and pd.isna(chosen.verdict)
    assert pd.isna(everyone.effect) and "holdout" in everyone.reason and everyone.customer_count == PEOPLE


def test_the_demos_planted_effect_is_recovered(simulated):
    [row] = simulated.sql("from endcap__campaign_results where arm = 'contact' and measure = 'spend'").df().itertuples()
    assert row.verdict == "gain"
    assert row.effect == approx(truth.CAMPAIGN_TAKE_UP * truth.CAMPAIGN_PRICE, abs=1.3 * (row.ci_high - row.effect))


def test_a_person_has_one_arm_on_every_list_and_none_who_opted_out_is_there(demo):
    contacts = demo.sql("from endcap__contacts left join int_endcap__customers using (customer_id)").df()
    assert set(contacts.list_name) == {"due", "slipping", "nudge", "likely"}
    assert contacts.customer_id.duplicated().sum() > 100 and contacts.groupby("customer_id").arm.nunique().max() == 1
    assert (contacts.arm == "holdout").mean() == approx(0.1, abs=0.02)
    assert contacts.is_contactable.dropna().all()
