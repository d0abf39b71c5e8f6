"""How often the browse effect finds a link that is not there, over ten draws of the simulated shop."""

import tempfile
from pathlib import Path

import duckdb
import pandas as pd
from harness import run_endcap
from shops import write_simulated

from endcap.demo import simulate, truth

SEEDS = range(101, 111)
LINKED = [brand for brand, ratios in truth.BROWSE_ODDS_RATIOS.items() if max(ratios.values()) > 1]


def actions(seed: int) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as name:
        shop = simulate(scale=2, seed=seed)
        paths = write_simulated(Path(name), shop, vars(shop))
        build = run_endcap("+endcap__browse_actions", Path(name), **paths)
        with duckdb.connect(build.database, read_only=True) as db:
            return db.table("endcap__browse_actions").df()


def main() -> None:
    rows = pd.concat(map(actions, SEEDS), ignore_index=True)
    is_linked, is_headline = rows.brand.isin(LINKED), rows.stratified_by == "adjusted"
    nulls = rows[~is_linked & is_headline & (rows.ci_low > 0)]
    print(f"{len(nulls)} estimates with no planted link average {nulls.odds_ratio.mean():.3f}")
    print(f"{((nulls.ci_low < 1) & (nulls.ci_high > 1)).mean():.1%} of their intervals hold 1")
    print(f"{(rows.action[~is_linked] != 'no sign').sum()} such brands or strata get an action")
    print(rows[is_linked & is_headline].groupby("brand").odds_ratio.mean().round(2).to_string())
