"""The BG/NBD model (Fader, Hardie and Lee, 2005). Each customer buys at their own rate, and may leave after a visit.

Times are in days, and a customer buys at most once a day.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import betaln, expit, gammaln

from endcap.propensity.examples import Floats

MOST_FITTED = 5000


class Records(NamedTuple):
    repeats: Floats
    last: Floats  # from the first purchase to the last
    age: Floats  # from the first purchase to now


class BgNbd(NamedTuple):
    r: float
    alpha: float
    a: float
    b: float

    @classmethod
    def fit(cls, records: Records) -> Self:
        """By maximum likelihood, with a faint pull towards 1 for shops too small to settle the four."""
        some = Records(*(column[:: -(-len(column) // MOST_FITTED)] for column in records))

        def loss(logs: Floats) -> float:
            return float(0.01 * logs @ logs - cls(*np.exp(logs)).log_likelihoods(some).sum()) / len(some.age)

        return cls(*np.exp(minimize(loss, [0, 3, -1, 1], method="L-BFGS-B", bounds=[(-8, 8)] * 4, tol=1e-7).x))

    def log_likelihoods(self, records: Records) -> Floats:
        r, alpha, a, b = self
        x, _, age = records
        stays = gammaln(r + x) - gammaln(r) + r * np.log(alpha) - (r + x) * np.log(alpha + age)
        return stays + betaln(a, b + x) - betaln(a, b) + np.logaddexp(0, self._log_odds_gone(records))

    def chance_of_buying(self, records: Records, days: float) -> Floats:
        scale = self.alpha + records.age
        return expit(-self._log_odds_gone(records)) * (1 - (scale / (scale + days)) ** (self.r + records.repeats))

    def _log_odds_gone(self, records: Records) -> Floats:
        x, last, age = records
        silence = (self.r + x) * np.log((self.alpha + age) / (self.alpha + last))
        return np.where(x > 0, np.log(self.a / (self.b + np.maximum(x, 1) - 1)) + silence, -np.inf)
