"""The customer outlook, against planted lapses and known rates of buying."""

import numpy as np
import pandas as pd
from pytest import approx

from endcap.demo import truth


def test_the_planted_lapses_are_found(simulated):
    outlook = simulated.sql("from endcap__customer_outlook where visit_count >= 10").df()
    has_left = outlook.customer_id.str[1:].astype(int) % truth.LAPSES_EVERY == 0
    is_flagged = outlook.status.isin(["slipping", "lapsed"])
    assert is_flagged[has_left].mean() > 0.85 > 0.15 > is_flagged[~has_left].mean()
    assert outlook.probability[has_left].mean() < 0.75 * outlook.probability[~has_left].mean()
    assert (outlook.spend_at_risk[~is_flagged] == 0).all() and outlook.spend_at_risk[has_left].median() > 0


def test_the_totals_are_calibrated_and_the_model_is_no_worse_than_bg_nbd(simulated):
    trials = simulated.sql("from endcap__outlook_evaluation").df()
    assert trials.retailer.nunique() == 2
    for _, models in trials.groupby("retailer"):
        [used] = models[models.is_in_use].itertuples()
        assert used.expected_buyers == approx(used.buyers, rel=0.08)
        assert used.expected_spend == approx(used.spend, rel=0.1)
        assert used.log_loss < 1.01 * models.log_loss[models.model == "bg_nbd"].item()


def test_till_lines_alone_give_each_customers_true_chance(build, seed):
    random, customers, days = np.random.default_rng(seed), 1500, pd.date_range("2024-01-01", periods=240)
    rates = random.gamma(1.5, 0.02, customers)
    day, customer = np.nonzero(random.random((len(days), customers)) < rates)
    lines = pd.DataFrame({"customer_id": 1000 + customer, "purchased_at": days[day], "product_id": "tea", "amount": 4})
    db = build("+endcap__customer_outlook", {"transactions": lines.assign(basket_id=lines.index)}, outlook_days=14)
    outlook = db.sql("from endcap__customer_outlook").df()
    own = rates[outlook.customer_id.astype(int) - 1000]
    assert len(outlook) == len(set(customer))
    assert np.corrcoef(outlook.probability, 1 - (1 - own) ** 14)[0, 1] > 0.85
    assert outlook.probability.sum() == approx((1 - (1 - own) ** 14).sum(), rel=0.08)
    assert outlook.expected_spend.sum() == approx(4 * 14 * own.sum(), rel=0.1)
