"""Every scorer on the test period's baskets, and the scorer in use again with older training data."""

import pandas as pd
import pyarrow as pa

from endcap.upsell.blend import Blend
from endcap.upsell.measures import LIST_LENGTH, measure
from endcap.upsell.scorers import SCORERS, score, top_offers
from endcap.upsell.shop import TEST_PERIOD, Shop
from endcap.upsell.signals import Options
from endcap.warehouse import to_table

STALE_PERIODS = (2, 8)  # four and sixteen weeks: the paper compares data one month and four months old
SCHEMA = pa.schema(
    {
        "scorer": pa.string(),
        "stale_periods": pa.int32(),
        "cart_count": pa.int32(),
        "measure": pa.string(),
        **dict.fromkeys(["value", "ci_low", "ci_high"], pa.float64()),
    }
)


def evaluate(shop: Shop, blend: Blend, rules: pd.DataFrame, options: Options, in_use: str, cart_limit: int) -> pa.Table:
    carts = shop.carts(TEST_PERIOD, cart_limit)
    has_dates = shop.baskets.age_days.nunique() > 1
    trials = {0: [scorer for scorer in SCORERS if scorer != "expert_rules" or len(rules)]}
    trials |= {stale: [in_use] for stale in STALE_PERIODS if has_dates}

    rows = []
    for stale, scorers in trials.items():
        history = shop.history(TEST_PERIOD + 1 + stale, shelf_period=TEST_PERIOD + 1)
        if not (len(carts.hidden) and len(history.sizes)):
            break
        for scorer in scorers:
            offers = top_offers(score(scorer, history, carts, blend, rules, options), history, carts, LIST_LENGTH)
            estimates = measure(offers, carts.hidden, history.is_offerable.sum())
            rows += [(scorer, stale, len(offers), name, *estimate) for name, estimate in estimates.items()]
    return to_table(pd.DataFrame(rows, columns=SCHEMA.names), SCHEMA)
