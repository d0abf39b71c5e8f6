"""Browse tables against pandas, and pooled estimates against a statsmodels loop, on simulated data.

python benchmarks/browse_effect.py [SIZE]    # 1 is the paper's size, and 100,000 analyses
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from harness import report, run_endcap, run_peer
from statsmodels.stats.contingency_tables import StratifiedTable

from endcap.browse_effect.estimates import effect_columns
from endcap.browse_effect.strata import CELLS, Strata

INPUTS = ["transactions", "products", "customers", "events"]
KEYS = ["brand", "period_start", "stratified_by", "stratum"]
PRODUCTS, BRANDS = 2939, 10


def write_shop(folder: Path, size: float) -> None:
    """At size 1: 10M customers, 22M lines, 300,000 views, 10 brands and 12 months."""
    rng = np.random.default_rng(0)
    customers, lines, views = (round(size * count) for count in (10_000_000, 22_000_000, 300_000))

    def write(name: str, columns: str, rows: int, **limits: int) -> None:
        draws = pd.DataFrame({key: rng.integers(limit, size=rows, dtype=np.int32) for key, limit in limits.items()})
        duckdb.from_df(draws.assign(i=np.arange(rows))).select(columns).write_parquet(str(folder / f"{name}.parquet"))

    moment = "timestamp '2023-01-01' + to_seconds(t)"
    ids = "'c' || c as customer_id, 'p' || p as product_id"
    year = 365 * 86400
    write("products", f"'p' || i as product_id, 'brand ' || i % {BRANDS} as brand", PRODUCTS)
    traits = "['f', 'm'][g] as gender, ['18-25', '26-35', '36-45', '46-55', '56-65'][a] as age_band"  # [0] is null
    write("customers", f"'c' || i as customer_id, {traits}", customers, g=3, a=6)
    sale = f"'b' || i as basket_id, {ids}, {moment} as purchased_at, 'store' as channel"
    write("transactions", sale, lines, c=customers, p=PRODUCTS, t=year)
    write("events", f"{ids}, {moment} as occurred_at, 'view' as event_type", views, c=views // 2, p=PRODUCTS, t=year)


def pandas_tables(folder: Path) -> pd.DataFrame:
    """Keeps only visitors' rows while reading, and finds "neither" by subtraction. It cleans and adjusts nothing."""
    brands = pd.read_parquet(folder / "products.parquet").set_index("product_id")["brand"].astype("category")

    def touches(rows: pd.DataFrame, moment: str, lag: int) -> pd.DataFrame:
        month = rows[moment].dt.to_period("M") + lag
        return rows[["customer_id"]].assign(brand=rows["product_id"].map(brands), period_start=month).drop_duplicates()

    browsed = touches(pd.read_parquet(folder / "events.parquet"), "occurred_at", lag=1)
    joined = browsed.groupby("customer_id")["period_start"].min().rename("joined")  # nobody lapses within one year
    is_visitor = ("customer_id", "in", joined.index.tolist())
    people = pd.read_parquet(folder / "customers.parquet", filters=[is_visitor]).join(joined, on="customer_id")
    lines = pd.read_parquet(
        folder / "transactions.parquet",
        columns=["customer_id", "product_id", "purchased_at"],
        filters=[is_visitor, ("channel", "==", "store")],
    )
    bought = touches(lines, "purchased_at", lag=0)
    touched = browsed.merge(bought, how="outer", indicator="cell").merge(people, on="customer_id")
    touched = touched[touched["period_start"].between(touched["joined"], bought["period_start"].max())]

    tables = []
    for column in ["gender", "age_band"]:
        cells = touched.groupby(["brand", "period_start", column, "cell"], observed=False).size().unstack()
        cells = cells[["both", "left_only", "right_only"]].set_axis(CELLS[:3], axis=1)
        sizes = people.groupby(["joined", column]).size().unstack(fill_value=0).cumsum().stack()
        cells["neither"] = sizes.reindex(cells.index.droplevel("brand")).to_numpy() - cells.sum(axis=1)
        tables.append(cells.rename_axis(index={column: "stratum"}).reset_index().assign(stratified_by=column))
    return pd.concat(tables).assign(period_start=lambda frame: frame["period_start"].dt.start_time)


def compare_tables(size: float) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_peer(write_shop, folder, size)
        paths = {name: folder / f"{name}.parquet" for name in INPUTS}
        build = run_endcap("+int_endcap__browse_tables", folder, **paths)
        timing, theirs = run_peer(pandas_tables, folder)
        with duckdb.connect(build.database, read_only=True) as db:
            ours = db.sql("""from int_endcap__browse_tables inner join int_endcap__browse_periods using (period_key)
                where stratified_by != 'adjusted'""").df()
    np.testing.assert_array_equal(*(frame.sort_values(KEYS)[KEYS + CELLS] for frame in (ours, theirs)))
    timings = {
        "endcap": build.timing,
        "  less staging and core": replace(build.timing, seconds=build.part_seconds["browse_effect"]),
        "pandas": timing,
    }
    report(f"Browse tables at {size:g} times the paper's size", timings)


def endcap_estimates(tables: np.ndarray) -> np.ndarray:
    count, strata_each, _ = tables.shape
    columns = effect_columns(Strata.pooled(tables, np.arange(count).repeat(strata_each), count), 0.95)
    names = ["odds_ratio", "ci_low", "ci_high", "risk_ratio", "cmh_statistic", "tarone_statistic"]
    return np.column_stack([columns[name] for name in names])


def statsmodels_estimates(tables: np.ndarray) -> np.ndarray:
    rows = []
    for strata in tables:
        table = StratifiedTable(strata.T.reshape(2, 2, -1).astype(float))
        tests = table.test_null_odds().statistic, table.test_equal_odds(adjust=True).statistic
        rows.append([table.oddsratio_pooled, *table.oddsratio_pooled_confint(), table.riskratio_pooled, *tests])
    return np.array(rows)


def compare_estimates(count: int) -> None:
    tables = np.random.default_rng(0).integers(1, [50, 500, 500, 50_000], (count, 6, 4))
    our_timing, ours = run_peer(endcap_estimates, tables)
    their_timing, theirs = run_peer(statsmodels_estimates, tables)
    np.testing.assert_allclose(ours, theirs, rtol=1e-5)
    report(f"Pooling {count:,} analyses of six strata", {"endcap": our_timing, "statsmodels": their_timing})


def main(size: float = 1) -> None:
    compare_estimates(round(100_000 * size))
    compare_tables(size)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
