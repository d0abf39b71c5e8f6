"""The outlook's features, and the models that read them."""

import numpy as np
import pandas as pd

from endcap.propensity.learners import as_given, boosting, logistic
from endcap.propensity.outlook.bg_nbd import BgNbd, Records
from endcap.propensity.recipes import Question, Recipe

BASELINE = "bg_nbd"
SCALE = 100  # the learners take log(1 + x), which is a logarithm only well above 1
HALF_LIVES = (7, 28, 112)
CHANCE = [
    *("bg_nbd_odds", "visits", "days_since_last", "days_since_first", "gaps_missed", "pace", "last_years_visits"),
    *(f"{name}_{days}d" for name in ("pace", "spending") for days in HALF_LIVES),
    *("visit_spend", "visit_lines", "actions_28d", "actions_7d", "carts_7d"),
]
OUTLOOK = Question(
    {
        "blend": Recipe((logistic, boosting), CHANCE),
        "logistic": Recipe((logistic,), CHANCE),
        "boosting": Recipe((boosting,), CHANCE),
        BASELINE: Recipe((as_given,), ["bg_nbd_odds"]),
    },
    baselines=(BASELINE,),
    candidates=("blend", "logistic", "boosting"),
    tested=("blend", "logistic", "boosting"),
)


def with_signals(rows: pd.DataFrame, horizon_days: int) -> pd.DataFrame:
    """From one retailer's rows of int_endcap__outlook_features. Each window is described by its own past alone."""
    last, age = rows.days_since_first - rows.days_since_last, rows.days_since_first
    records = Records(*(column.to_numpy(float) for column in (rows.visits - 1, last, age)))
    chance = np.empty(len(rows))
    for places in rows.groupby("cutoff_at").indices.values():
        own = Records(*(column[places] for column in records))
        chance[places] = BgNbd.fit(own).chance_of_buying(own, horizon_days).clip(1e-4, 1 - 1e-4)

    # Before a second visit, a customer's usual gap is the shop's.
    typical_gap = (last / (rows.visits - 1)).groupby(rows.cutoff_at).transform("median").fillna(horizon_days)
    usual_gap = (last + typical_gap) / rows.visits
    typical_spend = (rows.total_spend / rows.visits).groupby(rows.cutoff_at).transform("mean") + 1e-9
    rates = {}
    for days in HALF_LIVES:
        watched = (1 - 0.5 ** (age / days)) * days / np.log(2) + 7  # a first visit alone shows no pace
        rates[f"pace_{days}d"] = SCALE * 28 * rows[f"visits_{days}d"] / watched
        rates[f"spending_{days}d"] = SCALE * 28 * rows[f"spend_{days}d"] / typical_spend / watched
    return rows.assign(
        bg_nbd_chance=chance,
        bg_nbd_odds=SCALE * chance / (1 - chance),
        usual_gap=usual_gap,
        usual_spend=horizon_days * rows.total_spend / (last + usual_gap),
        gaps_missed=rows.days_since_last / usual_gap,
        pace=SCALE * 28 * (rows.visits - 0.5) / (age + 28),
        visit_spend=SCALE * rows.spend_112d / typical_spend / (rows.visits_112d + 1e-6),
        visit_lines=rows.lines_112d / (rows.visits_112d + 1e-6),
        typical_spend=typical_spend,
        **rates,
    )
