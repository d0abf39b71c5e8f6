"""What a customer spends in the horizon."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.linear_model import TweedieRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from endcap.propensity.examples import Floats, recency_weights

RECENT_DAYS = 84


def recent_pace(rows: pd.DataFrame, days: int) -> Floats:
    """The plain rule: they go on spending as in the last 12 weeks."""
    return (rows.recent_spend * days / min(RECENT_DAYS, rows.days_since_first.max())).to_numpy()


def expected_spend(rows: pd.DataFrame, chance: Floats, if_buying: Floats, days: int) -> Floats:
    """The mean of the model and the plain rule, which err in different ways."""
    return (chance * if_buying + recent_pace(rows, days)) / 2


def fit_spend(examples: pd.DataFrame) -> Callable[[pd.DataFrame], Floats]:
    """If they come at all: a regression on the ratio to what their history suggests, at the recent windows' level."""
    buyers = examples[examples.bought]
    if not buyers.later_spend.any():
        return lambda rows: np.zeros(len(rows))
    base = _suggested(buyers)
    ratio = np.minimum(buyers.later_spend / base, 20)  # one wholesale order must not set everyone's level
    model = make_pipeline(StandardScaler(), TweedieRegressor(power=1, alpha=0.003, solver="newton-cholesky"))
    model.fit(_signals(buyers), ratio, tweedieregressor__sample_weight=buyers.weight * np.sqrt(base))
    recent = recency_weights(buyers) * base
    level = recent @ ratio / (recent @ model.predict(_signals(buyers)))
    return lambda rows: level * _suggested(rows) * model.predict(_signals(rows))


def _suggested(rows: pd.DataFrame) -> Floats:
    """Their usual visit, pulled a little towards the shop's."""
    return (
        (rows.spend_112d + 0.1 * rows.typical_spend) / (rows.visits_112d + 0.1) * (1 + rows.pace_112d / 100)
    ).to_numpy()


def _signals(rows: pd.DataFrame) -> Floats:
    paces = np.log1p(rows[["pace_7d", "pace_28d", "pace_112d"]].to_numpy() / 100)
    size = np.log(rows.visit_spend.to_numpy() + 5)
    trend = np.log((rows.spending_28d + 20) / (rows.spending_112d + 20))
    thinness = 1 / (1 + rows.visits_112d.to_numpy())
    return np.column_stack([paces, size, trend, thinness, thinness * size, np.log1p(rows.gaps_missed)])
