"""How long the endcap_upsell macro takes for one cart."""

import time
from pathlib import Path

import duckdb
import numpy as np

CARTS = 200
LATEST_CARTS = f"""
    select list(product_id order by product_id)
    from int_endcap__purchases inner join int_endcap__products using (product_key)
    group by basket_key order by basket_key desc limit {CARTS}
"""


def time_carts(database: Path) -> None:
    with duckdb.connect(database, read_only=True) as db:
        carts = db.sql(LATEST_CARTS).fetchall()
        for options in ["", ", max_per_category := 2"]:
            milliseconds = []
            for cart in carts:
                started = time.perf_counter()
                db.execute(f"from endcap_upsell(?, 10{options})", cart).fetchall()
                milliseconds.append(1000 * (time.perf_counter() - started))
            median, slow = np.percentile(milliseconds, [50, 95])
            print(f"  endcap_upsell(cart, 10{options}): median {median:.1f} ms, 95th percentile {slow:.1f} ms")
