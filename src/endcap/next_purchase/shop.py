"""One retailer as it was known at one cut-off. Products, categories and markets are numbered from 0."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from endcap.next_purchase.browsing import Looks
from endcap.top import best_columns

BLOCK_CUSTOMERS = 1_000
SHELF_PRODUCTS = 3_000


@dataclass(frozen=True)
class Customers:
    """Rows of int_endcap__next_shoppers and int_endcap__next_history, ordered by customer, then product."""

    shoppers: pd.DataFrame
    history: pd.DataFrame
    products: np.ndarray  # of each history row
    product_count: int

    def __len__(self) -> int:
        return len(self.shoppers)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.concatenate([[0], self.shoppers["product_count"].cumsum()])

    @cached_property
    def rows(self) -> np.ndarray:
        """The customer of each history row."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def column(self, name: str) -> np.ndarray:
        return self.history[name].to_numpy(np.float32)

    def matrix(self, values: str | np.ndarray) -> sparse.csr_array:
        """Customers by products, from a history column or from a value for each history row."""
        data = self.column(values) if isinstance(values, str) else values
        return sparse.csr_array((data, self.products, self.starts), (len(self), self.product_count), copy=True)

    def where(self, keep: np.ndarray) -> "Customers":
        if keep.all():
            return self
        lines = keep[self.rows]
        return Customers(self.shoppers[keep], self.history[lines], self.products[lines], self.product_count)

    def blocks(self) -> Iterator["Customers"]:
        for start in range(0, len(self), BLOCK_CUSTOMERS):
            stop = min(start + BLOCK_CUSTOMERS, len(self))
            lines = slice(self.starts[start], self.starts[stop])
            yield Customers(self.shoppers[start:stop], self.history[lines], self.products[lines], self.product_count)


@dataclass(frozen=True)
class Items:
    """What is known of the items of one level, products or categories."""

    of_product: np.ndarray
    is_offerable: np.ndarray
    repurchase_score: np.ndarray  # NaN where the history is too short to tell
    sales: sparse.csr_array  # markets by items, recent baskets
    kind: np.ndarray  # from 1 for an item that goes only to those who have bought its restricted kind

    def __len__(self) -> int:
        return len(self.is_offerable)

    @cached_property
    def best_sellers(self) -> tuple[np.ndarray, np.ndarray]:
        """Each market's best offerable items, and their sales there. The retailer's sales break ties."""
        overall = self.sales[[0]].toarray()
        sales = [
            np.where(self.is_offerable, self.sales[[market]].toarray() + 1e-6 * overall, -np.inf)
            for market in range(self.sales.shape[0])
        ]
        items = [best_columns(row, SHELF_PRODUCTS) for row in sales]
        return np.vstack(items), np.vstack([row[0, best] for row, best in zip(sales, items, strict=True)])


@dataclass(frozen=True)
class Shop:
    catalogue: pd.DataFrame  # int_endcap__next_catalogue, in order of product_key
    regions: pd.Index  # those that are not thin. Region i is market i + 1; market 0 is the whole retailer
    regional_sales: pd.DataFrame  # int_endcap__next_sales, in those regions
    sample: Customers  # the panel, and a bounded number from each of the largest regions
    browsing: pd.DataFrame | None  # int_endcap__next_browsing of its customers; None if no product is ever looked at

    @cached_property
    def panel(self) -> Customers:
        """The retailer's own sample: what the models learn from, and who they are scored on."""
        return self.sample.where(self.sample.shoppers["is_in_panel"].to_numpy())

    def markets_of(self, customers: Customers) -> np.ndarray:
        return self.regions.get_indexer(customers.shoppers["market"]) + 1

    def looks_of(self, customers: Customers) -> Looks | None:
        if self.browsing is None:
            return None
        return Looks.of(
            self.browsing, "customer_key", customers.shoppers["customer_key"].to_numpy(), len(self.catalogue)
        )

    def column(self, name: str) -> np.ndarray:
        return self.catalogue[name].to_numpy(np.float32, na_value=np.nan)

    def groups(self, *columns: str) -> np.ndarray:
        """A number for each product, shared by those that agree in the columns."""
        return self.catalogue.groupby(list(columns), dropna=False).ngroup().to_numpy()

    @cached_property
    def shelf(self) -> np.ndarray:
        """The best sellers of late. Dense arrays are never wider than this."""
        return np.sort(
            best_columns((self.column("sales_28_days") + 2 * self.column("sales_7_days"))[None], SHELF_PRODUCTS)[0]
        )

    @cached_property
    def products(self) -> Items:
        count = len(self.catalogue)
        local = self.regional_sales
        markets = self.regions.get_indexer(local["region"])
        places = markets, np.searchsorted(self.catalogue["product_key"], local["product_key"])
        by_region = sparse.csr_array((local["sales_28_days"].to_numpy(float), places), (len(self.regions), count))
        sales = sparse.vstack([sparse.csr_array(self.column("sales_28_days")[None]), by_region], format="csr")
        kind = pd.factorize(self.catalogue["restricted_kind"], sort=True)[0] + 1
        is_offerable = self.catalogue["is_offerable"].to_numpy()
        return Items(np.arange(count), is_offerable, self.column("repurchase_score"), sales, kind)

    @cached_property
    def category_names(self) -> pd.Index:
        return pd.Index(self.catalogue["category"].dropna().unique()).sort_values()

    @cached_property
    def categories(self) -> Items:
        """Products without a category make up one more, which comes last and is never offered."""
        count = len(self.category_names) + 1
        of_product = self.category_names.get_indexer(self.catalogue["category"]) % count
        is_offerable = np.bincount(of_product, self.products.is_offerable, count) > 0
        is_offerable[-1] = False
        repurchase_score = np.full(count, np.nan, np.float32)
        repurchase_score[of_product] = self.column("category_repurchase_score")
        sold = np.zeros((count, self.products.kind.max() + 1))  # a category is of the kind that it mostly sells
        np.add.at(sold, (of_product, self.products.kind), self.column("sales_90_days") * self.products.is_offerable)
        sales = self.products.sales @ membership(of_product, count)
        return Items(of_product, is_offerable, repurchase_score, sales, sold.argmax(axis=1))

    @property
    def levels(self) -> dict[str, Items]:
        return {"product": self.products} | ({"category": self.categories} if len(self.category_names) else {})


def membership(group_of: np.ndarray, group_count: int) -> sparse.csr_array:
    """Members by groups: multiplying by it sums columns by group."""
    count = len(group_of)
    return sparse.csr_array((np.ones(count, np.float32), group_of, np.arange(count + 1)), (count, group_count))
