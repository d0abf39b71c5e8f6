"""Learns what is due from each earlier cut-off in turn, scores it on the next, and chooses a model for each level."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.metrics import average_precision_score

from endcap.next_purchase.counts import VALIDATION
from endcap.next_purchase.due import MIN_BOUGHT, Chances, Sample, were_bought
from endcap.next_purchase.holdings import Holdings, Needs
from endcap.next_purchase.metrics import measures, summary
from endcap.next_purchase.options import DEPTH
from endcap.next_purchase.periods import Period
from endcap.next_purchase.ranking import Ranking, Reason
from endcap.next_purchase.shop import Customers
from endcap.top import best_entries

BASELINE = "decayed_count"
MOST_SCORED_LINES = 250_000


class DueTrials:
    def __init__(self, due_days: int) -> None:
        self.due_days, self.seen_days = due_days, 0
        self.samples: dict[str, list[Sample]] = defaultdict(list)
        self.scores: dict[tuple[int, str, str], dict[str, float]] = {}  # by cut-off, level and model

    def add(self, cutoff: int, period: Period, days_seen: int) -> None:
        """Cut-offs come oldest first. One too recent to show as many days as the first did is left out."""
        self.seen_days = self.seen_days or min(days_seen, self.due_days)
        if days_seen < self.seen_days:
            return
        needs, panel = Needs(period.features), period.shop.panel
        holdings, soon = Holdings(needs, panel), period.bought_soon(panel)
        is_scored = np.arange(len(panel)) % -(-len(panel.products) // MOST_SCORED_LINES) == 0
        for level in needs.levels:
            is_bought = were_bought(holdings, level, soon)
            fits = {model: fit for model in MIN_BOUGHT if (fit := Chances.learn(self.samples[level], model))}
            own = holdings.at(level)
            lines = np.flatnonzero(is_scored[own.rows])
            if fits and is_bought[lines].any():
                signals = holdings.signals(level, lines)
                for model, fit in fits.items():
                    self.scores[cutoff, level, model] = _score(
                        own, lines, fit(signals), is_bought, period.options.list_length
                    )
            self.samples[level].append(Sample.of(holdings, level, is_bought))

    def in_use(self, level: str) -> str:
        """The timing model, unless it lost on validation or has too little to learn from."""
        validated = {
            key[2]: row["average_precision"] for key, row in self.scores.items() if key[:2] == (VALIDATION, level)
        }
        bought = sum(int(sample.is_bought.sum()) for sample in self.samples[level])
        has_lost = validated.get("timing", 1) < validated.get(BASELINE, 0)
        return BASELINE if has_lost or bought < MIN_BOUGHT["timing"] else "timing"

    def rows(self) -> Iterator[dict[str, object]]:
        for (cutoff, level, model), scores in self.scores.items():
            labels = {"cutoff_index": cutoff, "level": level, "list_name": "due", "model": model}
            yield labels | {"is_in_use": model == self.in_use(level), "is_baseline": model == BASELINE} | scores

    def fit(self) -> "DueModel":
        fits = {level: Chances.learn(samples, self.in_use(level)) for level, samples in self.samples.items()}
        return DueModel(fits, self.due_days / (self.seen_days or 1))


class DueModel:
    def __init__(self, fits: dict[str, Chances | None], stretch: float) -> None:
        self.fits, self.stretch = fits, stretch

    def chances(self, holdings: Holdings, level: str) -> np.ndarray:
        """For each line; NaN with no model. Where the history showed only part of the days, the rate is held."""
        count = len(holdings.at(level).products)
        if (fit := self.fits.get(level)) is None:
            return np.full(count, np.nan)
        return 1 - (1 - fit(holdings.signals(level, np.arange(count)))) ** self.stretch


def _score(
    own: Customers, lines: np.ndarray, chances: np.ndarray, is_bought: np.ndarray, length: int
) -> dict[str, float]:
    rows, truth = own.rows[lines], is_bought[lines]
    by_customer = sparse.csr_array((chances, (rows, lines)), (len(own), len(is_bought)))
    ranking = Ranking.of_sparse(best_entries(by_customer, DEPTH), Reason.BOUGHT_BEFORE).top(DEPTH)
    wanted = np.bincount(rows, truth, len(own)).astype(int)
    asked, is_hit = wanted > 0, is_bought[ranking.items] & ranking.is_filled
    each = measures(
        is_hit[asked], ranking.is_filled[asked], wanted[asked], (np.diff(own.starts) - wanted)[asked], length
    )
    totals = {"expected_count": chances.sum(), "bought_count": truth.sum()}
    return summary(pd.DataFrame(each)) | totals | {"average_precision": average_precision_score(truth, chances)}
