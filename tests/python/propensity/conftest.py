import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from endcap.propensity import features


@pytest.fixture(scope="session")
def make_examples():
    """Weekly windows of independent counts. `log_odds` maps them to the true chance of buying, kept as `truth`."""

    def make(log_odds, visitors=2000, windows=5, seed=0):
        random, size = np.random.default_rng(seed), visitors * windows
        rows = pd.DataFrame(random.poisson(1.0, (size, len(features.ALL))), columns=features.ALL)
        cutoffs = pd.date_range("2024-01-01", periods=windows, freq="7D").repeat(visitors)
        truth = expit(np.broadcast_to(log_odds(rows), size))
        labels = {
            "customer_id": np.tile(np.arange(visitors), windows).astype(str),
            "cutoff_at": cutoffs,
            "horizon_ends_at": cutoffs + pd.Timedelta(days=7),
            "truth": truth,
            "bought": random.random(size) < truth,
            "weight": 1.0,
        }
        return pd.concat([rows, pd.DataFrame(labels)], axis=1)

    return make
