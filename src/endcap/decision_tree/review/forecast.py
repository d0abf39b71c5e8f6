"""What each product will sell a week over the next quarter.

The base is its rate since its first sale, with older weeks faded, tilted by last year's same weeks. A Poisson
regression, fitted on the shop's own earlier quarters, corrects it for thin sales, a trend and the season.
"""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import PoissonRegressor
from sklearn.metrics import mean_poisson_deviance

from endcap.decision_tree.matrices import group_sums, ratio
from endcap.decision_tree.review.history import QUARTER, YEAR, History, span_sums
from endcap.decision_tree.review.patterns import absences

HALF_LIFE = 26  # weeks
PRIOR_BUYERS = 0.3
SEASON_WEIGHT = 0.4  # of last year's same weeks, as one year cannot tell a season from a trend
LESSON_WEEKS = (4, QUARTER, 2 * QUARTER, YEAR)  # how far back the regression's cut-offs are
MIN_WEEKS = 8  # before a cut-off, for it to be of use; and since a sale, for a product to teach anything
MIN_LESSONS = 200
LARGEST_ORDER = 5  # times a product's usual one
TRUST = 0.6  # in the correction: what the last quarter taught is partly that quarter's own
COVERAGE = 0.9
USUAL_SURPRISES = (-1.0, 1.0)  # the interval's ends, until the shop's own are known


class Forecast(NamedTuple):
    demand: np.ndarray  # a week
    order_size: np.ndarray  # one buyer's demand in a week
    surprises: tuple[float, float]

    def interval(self, demand: np.ndarray) -> list[np.ndarray]:
        """For the mean week of the quarter, about this forecast or another of the same products."""
        expected = ratio(QUARTER * demand, self.order_size)
        roots = (np.sqrt(expected) + surprise * _spread(expected) for surprise in self.surprises)
        return [np.maximum(root, 0) ** 2 * self.order_size / QUARTER for root in roots]


class _Standing(NamedTuple):
    buyers: np.ndarray  # a week
    order_size: np.ndarray
    signals: np.ndarray


class _Lesson(NamedTuple):
    signals: np.ndarray
    base: np.ndarray
    outcome: np.ndarray  # weekly demand, in usual orders
    weeks: np.ndarray


def forecast(history: History, kinds: np.ndarray) -> Forecast:
    """`kinds` numbers the groups of like products."""
    now = _standing(history, kinds)
    base = now.buyers * now.order_size * _trade_ahead(history)
    lessons = [_lesson(history, kinds, back) for back in LESSON_WEEKS if history.week_count - back >= MIN_WEEKS]
    if sum(np.count_nonzero(each.outcome) for each in lessons) < MIN_LESSONS:
        return Forecast(base, now.order_size, USUAL_SURPRISES)

    past = _Lesson(*map(np.concatenate, zip(*lessons, strict=True)))
    # The root keeps best sellers from drowning out the slow ones, which a review is about.
    model = PoissonRegressor(alpha=1e-3, solver="newton-cholesky")
    model.fit(past.signals, past.outcome / past.base, sample_weight=past.weeks * np.sqrt(past.base))
    expected = past.weeks * past.base * model.predict(past.signals) ** TRUST
    surprises = (np.sqrt(past.weeks * past.outcome) - np.sqrt(expected)) / _spread(expected)
    low, high = np.quantile(surprises[past.weeks == past.weeks.max()], [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return Forecast(base * model.predict(now.signals) ** TRUST, now.order_size, (min(low, 0), max(high, 0)))


def plain_rates(history: History, recent_weeks: int) -> dict[str, np.ndarray]:
    """What a category manager would sort by."""
    recent, total = history.window(0, recent_weeks), history.total(history.demand)
    return {
        "recent_weeks": history.total(history.demand, recent) / recent.sum(),
        "whole_history": total / history.week_count,
        "since_first_sale": total / np.minimum(history.first_week + 5, history.week_count),
    }


def deviance(demand: np.ndarray, later: np.ndarray, order_size: np.ndarray) -> float:
    """The mean Poisson deviance of a quarter's orders. Lower is better."""
    expected, seen = (ratio(QUARTER * each, order_size) for each in (demand, later))
    return float(mean_poisson_deviance(seen, np.maximum(expected, 0.1)))


def _spread(expected: np.ndarray) -> np.ndarray:
    """Of the root of a count. It is even for pure chance, and grows where a product's fortunes change."""
    return np.sqrt(1 + expected / 20)


def _trade_ahead(history: History) -> float:
    """How the whole shop's trade moved at this time last year."""
    ahead, behind = history.traffic[YEAR - QUARTER : YEAR], history.traffic[YEAR : YEAR + QUARTER]
    is_known = history.week_count > YEAR + QUARTER and ahead.any() and behind.any()
    return float(ahead[ahead > 0].mean() / behind[behind > 0].mean()) if is_known else 1.0


def _lesson(history: History, kinds: np.ndarray, back: int) -> _Lesson:
    past, weeks = history.before(back), min(back, QUARTER)
    then = _standing(past, kinds)
    buyers, demand = (history.rate(values, back - weeks, back) for values in (history.buyers, history.demand))
    outcome = np.minimum(ratio(demand, then.order_size), LARGEST_ORDER * buyers) * past.usual_week / history.usual_week
    taught = past.sold_within(MIN_WEEKS) & (then.order_size > 0) & history.traffic[back - weeks : back].any()
    return _Lesson(then.signals[taught], then.buyers[taught], outcome[taught], np.full(taught.sum(), weeks))


def _standing(history: History, kinds: np.ndarray) -> _Standing:
    gaps, weeks = absences(history), np.arange(history.week_count)

    def faded_rate(values: np.ndarray, half_life: float) -> np.ndarray:
        """A product was on sale a while before it first sold, and was not in a gap from which it has come back."""
        weights = 0.5 ** (weeks / half_life)
        trade = weights * history.traffic
        on_sale = span_sums(trade, 0, history.first_week + 2) - (gaps.start > 0) * span_sums(trade, *gaps)
        return (history.total(values, weights) + PRIOR_BUYERS) / np.maximum(on_sale, 1)

    base, buyers, fading = (
        faded_rate(history.buyers, HALF_LIFE),
        history.total(history.buyers),
        0.5 ** (weeks / HALF_LIFE),
    )
    order_size = ratio(history.total(history.demand, fading), history.total(history.buyers, fading))
    usual_size = ratio(group_sums(kinds, order_size * buyers), group_sums(kinds, buyers))
    ahead, year = history.rate(history.buyers, YEAR - QUARTER, YEAR), history.rate(history.buyers, 0, YEAR)
    kinds_season = (group_sums(kinds, ahead) + PRIOR_BUYERS) / (group_sums(kinds, year) + PRIOR_BUYERS)
    own_season = (ahead + PRIOR_BUYERS * kinds_season) / (year + PRIOR_BUYERS)
    season = np.where(history.first_week >= YEAR - QUARTER, own_season, kinds_season) ** (history.week_count >= YEAR)
    thinness = 10 / (10 + buyers)
    signs = [
        np.log(faded_rate(history.buyers, 2) / base),
        np.log(faded_rate(history.buyers, 8) / base),
        np.log1p(np.minimum(history.last_week, MIN_WEEKS)),
        np.log(season),
        np.log(np.clip(ratio(order_size, usual_size), 0.05, 20)),
    ]
    regularity = np.log(faded_rate(np.ones(len(history.week)), HALF_LIFE) / base)
    signals = [*signs, *(thinness * sign for sign in signs), np.log(base), regularity, thinness, 1 / (1 + buyers)]
    return _Standing(base * season**SEASON_WEIGHT, order_size, np.column_stack(signals))
