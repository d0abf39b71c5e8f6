"""Read the counting models, a retailer and a cut-off at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from endcap.next_purchase.shop import BLOCK_CUSTOMERS, Customers, Shop

LIVE, TEST, VALIDATION, EARLIEST = range(4)  # values of cutoff_index, which counts back in time


@dataclass(frozen=True)
class Counts:
    catalogue: DuckDBPyRelation
    sales: DuckDBPyRelation
    shoppers: DuckDBPyRelation
    history: DuckDBPyRelation
    outcomes: DuckDBPyRelation

    def retailers(self) -> list[str]:
        return sorted(name for (name,) in self.shoppers.select("retailer").distinct().fetchall())

    def shop(self, retailer: str, cutoff: int) -> Shop | None:
        """None if the retailer had no known customer by then."""
        shoppers = self._shoppers(retailer, cutoff).filter("is_sampled").df()
        if shoppers.empty:
            return None
        catalogue = _part(self.catalogue, retailer, cutoff).order("product_key").df()
        sales = _part(self.sales, retailer, cutoff).select("region, product_key, sales_28_days").df()
        history = self._history(retailer, cutoff).filter("is_sampled").df()
        return Shop(catalogue, sales, _customers(catalogue, shoppers, history))

    def next_baskets(self, retailer: str, cutoff: int) -> pd.DataFrame:
        return _part(self.outcomes, retailer, cutoff).order("customer_key, basket_number, product_key").df()

    def live_blocks(self, retailer: str, shop: Shop) -> Iterator[Customers]:
        """Every customer of the retailer. The history streams, so run no other query until the last block."""
        shoppers = self._shoppers(retailer, LIVE).to_arrow_table()
        reader = self._history(retailer, LIVE).to_arrow_reader(100_000)
        waiting = reader.schema.empty_table()
        for start in range(0, len(shoppers), BLOCK_CUSTOMERS):
            block = shoppers.slice(start, BLOCK_CUSTOMERS).to_pandas()
            lines = int(block["product_count"].sum())
            while len(waiting) < lines:
                waiting = pa.Table.from_batches([*waiting.to_batches(), reader.read_next_batch()])
            yield _customers(shop.catalogue, block, waiting.slice(0, lines).to_pandas())
            waiting = waiting.slice(lines)

    def _shoppers(self, retailer: str, cutoff: int) -> DuckDBPyRelation:
        sizes = _part(self.history, retailer, cutoff).aggregate("customer_key, count(*) as product_count")
        shoppers = _part(self.shoppers, retailer, cutoff).select("* exclude (customer_id)")
        return shoppers.join(sizes.set_alias("sizes"), "customer_key").order("customer_key")

    def _history(self, retailer: str, cutoff: int) -> DuckDBPyRelation:
        history = _part(self.history, retailer, cutoff).select("* exclude (first_bought_on, last_bought_on)")
        return history.order("customer_key, product_key")


def _part(table: DuckDBPyRelation, retailer: str, cutoff: int) -> DuckDBPyRelation:
    rows = table.filter(ColumnExpression("retailer") == ConstantExpression(retailer)).filter(f"cutoff_index = {cutoff}")
    return rows.select("* exclude (retailer, cutoff_index)")


def _customers(catalogue: pd.DataFrame, shoppers: pd.DataFrame, history: pd.DataFrame) -> Customers:
    products = np.searchsorted(catalogue["product_key"], history["product_key"]).astype(np.int32)
    return Customers(shoppers, history, products, len(catalogue))
