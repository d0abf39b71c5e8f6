"""Product pairs of Complete Journey, beside openretailscience."""

import tempfile
from pathlib import Path

import duckdb
import pandas as pd
from harness import PEERS, report, run_endcap, run_peer, start_clock
from shops import DATA

FEWEST_BASKETS = 3
COLUMNS = {
    "product_id_1": "product_id",
    "product_id_2": "paired_product_id",
    "cooccurrences": "basket_count",
    "support": "support",
    "confidence": "confidence",
    "uplift": "lift",
}


def peer_pairs(path: Path) -> pd.DataFrame:
    from openretailscience.analysis.product_association import ProductAssociation

    lines = pd.read_parquet(path)
    start_clock()
    return ProductAssociation(lines, "product_id", "basket_id", min_cooccurrences=FEWEST_BASKETS).df


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "lines.parquet"
        lines = duckdb.read_parquet(str(DATA / "transactions.parquet")).filter("quantity > 0")
        lines.select("basket_id::text as basket_id, product_id::text as product_id").write_parquet(str(path))
        build = run_endcap("+endcap__product_pairs", Path(name), transactions=path, pair_min_baskets=FEWEST_BASKETS)
        peer, theirs = run_peer(peer_pairs, path, packages=PEERS)
        with duckdb.connect(build.database, read_only=True) as db:
            ours = db.sql(f"select {', '.join(COLUMNS.values())} from endcap__product_pairs order by 1, 2").df()
    theirs = theirs[list(COLUMNS)].rename(columns=COLUMNS).sort_values(list(ours.columns[:2]), ignore_index=True)
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False)
    report(f"{len(ours):,} product pairs, on which both agree", {"endcap": build.timing, "openretailscience": peer})
