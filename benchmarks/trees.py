"""Trees for all categories of Complete Journey beside openretailscience's."""

import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from harness import PEERS, report, run_endcap, run_peer, start_clock
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from shops import DATA

TREES = "+endcap__tree_items +endcap__tree_merges"


def write_complete_journey(folder: Path) -> dict[str, Path]:
    """Products with 20 buyers or more, in the categories that have five such products."""
    lines = duckdb.execute(
        """
        with established as (
            select
                basket_id::text as basket_id, household_id::text as customer_id, product_id::text as product_id,
                store_id::text as store_id, transaction_timestamp as purchased_at, product_category as category
            from read_parquet($transactions) as lines join read_parquet($products) as products using (product_id)
            where quantity > 0 and category is not null
            qualify count(distinct household_id) over (partition by product_id) >= 20
        )
        from established where category in (
            select category from established group by category
            having count(distinct product_id) >= 5
        )
        """,
        {name: str(DATA / f"{name}.parquet") for name in ("transactions", "products")},
    ).df()
    lines.to_parquet(folder / "transactions.parquet")
    lines[["product_id", "category"]].drop_duplicates().to_parquet(folder / "products.parquet")
    return {name: folder / f"{name}.parquet" for name in ("transactions", "products")}


def peer_distances(transactions: Path) -> dict[str, np.ndarray]:
    """Grow the peer's tree for each category, and return the distances behind it."""
    from openretailscience.analysis.customer_decision_hierarchy import CustomerDecisionHierarchy

    shop = pd.read_parquet(transactions).rename(columns={"basket_id": "transaction_id"})
    start_clock()
    found = {}
    for category, lines in shop.groupby("category"):
        tree = CustomerDecisionHierarchy(lines, "product_id", exclude_same_transaction_products=False)
        found[category] = squareform(tree.distances, checks=False)
        linkage(found[category], "ward")
    return found


def compare(folder: Path) -> None:
    inputs = write_complete_journey(folder)
    own = run_endcap(TREES, folder, **inputs)
    peer, distances = run_peer(peer_distances, inputs["transactions"], packages=PEERS)
    report(f"Trees of {len(distances)} categories", {"endcap": own.timing, "openretailscience": peer})

    # The default tree is meant to differ, but the peer's distance is (1 - customer_q) / 2.
    with duckdb.connect(run_endcap("+endcap__tree_pairs", folder, **inputs).database, read_only=True) as db:
        for category, expected in distances.items():
            found = db.execute(
                "select (1 - customer_q) / 2 from endcap__tree_pairs where tree_id = ? order by a_item_id, b_item_id",
                [f"product | all | {category}"],
            )
            np.testing.assert_allclose(np.ravel(found.fetchall()), expected, atol=1e-9, err_msg=category)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        compare(Path(name))
