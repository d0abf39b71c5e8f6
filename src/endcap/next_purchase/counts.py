"""Read the counting models, a retailer and a cut-off at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from endcap.next_purchase.shop import BLOCK_CUSTOMERS, Customers, Shop
from endcap.warehouse import spool

LIVE, TEST, VALIDATION, EARLIEST = range(4)  # values of cutoff_index, which counts back in time
HISTORY_ORDER = "customer_key, product_key"


@dataclass(frozen=True)
class Counts:
    catalogue: DuckDBPyRelation
    sales: DuckDBPyRelation
    shoppers: DuckDBPyRelation
    history: DuckDBPyRelation
    outcomes: DuckDBPyRelation
    browsing: DuckDBPyRelation
    visitors: DuckDBPyRelation
    first_baskets: DuckDBPyRelation
    cutoffs: DuckDBPyRelation

    def retailers(self) -> list[str]:
        return sorted(name for (name,) in self.shoppers.select("retailer").distinct().fetchall())

    def shop(self, retailer: str, cutoff: int) -> Shop | None:
        """None if the retailer had no known customer by then."""
        shoppers = _part(self.shoppers, retailer, cutoff).select("* exclude (customer_id)")
        sampled = shoppers.filter("is_sampled")
        if not len(sampled):
            return None
        catalogue = _part(self.catalogue, retailer, cutoff).order("product_key").df()
        regions = pd.Index(shoppers.filter("market is not null").select("market").distinct().df()["market"])
        sales = _part(self.sales, retailer, cutoff).select("region, product_key, sales_28_days")
        sales = sales.join(shoppers.select("market as region").distinct().set_alias("markets"), "region", "semi")
        history = self._history(retailer, cutoff).join(sampled.set_alias("sampled"), "customer_key", "semi")
        sample = _customers(catalogue, sampled.order("customer_key").df(), history.order(HISTORY_ORDER).df())
        browsing = self.looked_at(cutoff, "customer_key", catalogue) if len(self.browsing) else None
        return Shop(catalogue, regions.sort_values(), sales.df(), sample, browsing)

    def looked_at(self, cutoff: int, key: str, catalogue: pd.DataFrame) -> pd.DataFrame:
        """By customer_key for customers, or by visitor_key for those who had not bought. `item` numbers the product."""
        whose = "customer_key is not null" if key == "customer_key" else "customer_key is null"
        rows = self.browsing.filter(f"cutoff_index = {cutoff} and {whose}")
        rows = rows.select(f"{key}, product_key, views, carts, days_since_look").order("all").df()
        return _numbered(rows, catalogue).query("item >= 0")

    def bought_first(self, cutoff: int, catalogue: pd.DataFrame) -> pd.DataFrame:
        return _numbered(self.first_baskets.filter(f"cutoff_index = {cutoff}").order("all").df(), catalogue)

    def has_visitors(self, retailer: str) -> bool:
        return len(self.visitors.filter(ColumnExpression("retailer") == ConstantExpression(retailer)).limit(1)) > 0

    def days_seen_after(self, cutoff: int) -> int:
        [(horizon_days,)] = self.cutoffs.aggregate("max(horizon_days)").fetchall()
        return cutoff * horizon_days

    def bought_after(self, retailer: str, cutoff: int, catalogue: pd.DataFrame) -> pd.DataFrame:
        lines = _part(self.outcomes, retailer, cutoff).order("customer_key, basket_number, product_key")
        return _numbered(lines.df(), catalogue)

    def live_blocks(self, retailer: str, shop: Shop) -> Iterator[Customers]:
        """Every customer of the retailer. The history streams, so run no other query until the last block."""
        shoppers = _part(self.shoppers, retailer, LIVE).select("* exclude (customer_id)").order("customer_key")
        shoppers_on_disk = spool(shoppers.to_arrow_reader(BLOCK_CUSTOMERS))
        reader = self._history(retailer, LIVE).order(HISTORY_ORDER).to_arrow_reader(100_000)
        waiting = reader.schema.empty_table()
        for batch in shoppers_on_disk:
            block = batch.to_pandas()
            last_key = block["customer_key"].iloc[-1]
            while not len(waiting) or waiting["customer_key"][-1].as_py() <= last_key:
                if (more := next(reader, None)) is None:
                    break
                waiting = pa.Table.from_batches([*waiting.to_batches(), more])
            lines = np.searchsorted(waiting["customer_key"].to_numpy(), last_key, side="right")
            yield _customers(shop.catalogue, block, waiting.slice(0, lines).to_pandas())
            waiting = waiting.slice(lines)

    def _history(self, retailer: str, cutoff: int) -> DuckDBPyRelation:
        return _part(self.history, retailer, cutoff).select("* exclude (first_bought_on, last_bought_on)")


def _part(table: DuckDBPyRelation, retailer: str, cutoff: int) -> DuckDBPyRelation:
    rows = table.filter(ColumnExpression("retailer") == ConstantExpression(retailer)).filter(f"cutoff_index = {cutoff}")
    return rows.select("* exclude (retailer, cutoff_index)")


def _numbered(rows: pd.DataFrame, catalogue: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(item=pd.Index(catalogue["product_key"]).get_indexer(rows["product_key"]))


def _customers(catalogue: pd.DataFrame, shoppers: pd.DataFrame, history: pd.DataFrame) -> Customers:
    products = np.searchsorted(catalogue["product_key"], history["product_key"]).astype(np.int32)
    sizes = np.unique_counts(history["customer_key"].to_numpy()).counts
    return Customers(shoppers.assign(product_count=sizes), history, products, len(catalogue))
