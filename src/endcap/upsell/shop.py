"""A shop's baskets as they were known at the end of each period.

Periods count back from the present: 0 holds the test baskets and 1 the baskets that choose the blend.
A product's column in every matrix is its key less one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from duckdb import DuckDBPyRelation
from scipy import sparse

from endcap.upsell.matrices import ones, scaled
from endcap.upsell.traits import traits_of

TEST_PERIOD, CHOICE_PERIOD = 0, 1
BEST_SELLER_HALF_LIFE_DAYS = 14


@dataclass(frozen=True)
class History:
    """What a scorer may learn from."""

    baskets: sparse.csr_array
    age_days: np.ndarray
    customers: np.ndarray  # 0 for an anonymous basket
    is_offerable: np.ndarray
    products: pd.DataFrame
    traits: sparse.csr_array

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.baskets.indptr)

    @cached_property
    def by_product(self) -> sparse.csr_array:
        return self.baskets.T.tocsr()

    @cached_property
    def basket_counts(self) -> np.ndarray:
        return np.diff(self.by_product.indptr)

    def weights(self, half_life_days: float, size_power: float) -> np.ndarray:
        """A weight for each basket, falling with age and size. They sum to the effective number of baskets."""
        if not len(self.sizes):
            return np.zeros(0)
        half_lives = np.minimum((self.age_days - self.age_days.min()) / half_life_days, 40)  # never underflows to 0
        weights = 0.5**half_lives / self.sizes**size_power
        return weights * weights.sum() / (weights**2).sum()

    def sales(self, half_life_days: float, size_power: float) -> np.ndarray:
        """The weighted number of baskets that hold each product."""
        return self.by_product @ self.weights(half_life_days, size_power)

    @cached_property
    def recent_share(self) -> np.ndarray:
        """The share of recent baskets that hold each product."""
        weights = self.weights(BEST_SELLER_HALF_LIFE_DAYS, 0)
        return self.by_product @ weights / (weights.sum() or 1)

    @cached_property
    def best_seller_ranks(self) -> np.ndarray:
        """From 1, offerable products first."""
        return np.argsort(np.lexsort((-self.recent_share, ~self.is_offerable))) + 1


@dataclass(frozen=True)
class Carts:
    """Baskets with one product hidden from each."""

    contents: sparse.csr_array
    hidden: np.ndarray

    @property
    def products(self) -> np.ndarray:
        """Whether each product is in any cart."""
        return np.bincount(self.contents.indices, minlength=self.contents.shape[1]) > 0


@dataclass(frozen=True)
class Shop:
    products: pd.DataFrame  # in key order: product_name, category, subcategory, brand, supplier
    baskets: pd.DataFrame  # in key order: basket_key, customer_key (0 if anonymous), period, age_days
    lines: pd.DataFrame  # basket_key, product_key, cancelled_period (-1 if never)
    offerable: pd.DataFrame  # period, product_key

    @cached_property
    def _line_rows(self) -> np.ndarray:
        return pd.Index(self.baskets.basket_key).get_indexer(self.lines.basket_key)

    @cached_property
    def _traits(self) -> sparse.csr_array:
        return traits_of(self.products)

    def _contents(self, period: int) -> sparse.csr_array:
        stands = self.lines.cancelled_period.to_numpy() < period
        columns = self.lines.product_key.to_numpy()[stands] - 1
        return ones(self._line_rows[stands], columns, (len(self.baskets), len(self.products)))

    def history(self, period: int, shelf_period: int | None = None) -> History:
        """All up to the end of `period`, offering what was on the shelf then, or at the end of `shelf_period`."""
        contents = self._contents(period)
        rows = np.flatnonzero((self.baskets.period.to_numpy() >= period) & (np.diff(contents.indptr) > 0))
        shelf = self.offerable[self.offerable.period == (period if shelf_period is None else shelf_period)]
        is_offerable = np.zeros(len(self.products), bool)
        is_offerable[shelf.product_key.to_numpy() - 1] = True
        baskets = self.baskets.iloc[rows]
        ages, customers = baskets.age_days.to_numpy(), baskets.customer_key.to_numpy()
        return History(contents[rows], ages, customers, is_offerable, self.products, self._traits)

    def carts(self, period: int, limit: int, repeats: int = 1) -> Carts:
        """Up to `limit` carts from the period's baskets, each basket hiding up to `repeats` products in turn."""
        contents = self._contents(period)
        baskets = contents[np.flatnonzero((self.baskets.period.to_numpy() == period) & (np.diff(contents.indptr) > 1))]
        rows = np.repeat(np.arange(baskets.shape[0]), np.diff(baskets.indptr))
        random = np.random.default_rng(0)
        shuffled = np.lexsort((random.random(len(rows)), rows))
        turns = np.arange(len(rows)) - baskets.indptr[rows]
        picks = np.lexsort((random.random(len(rows)), turns))
        picks = picks[turns[picks] < repeats][:limit]
        hidden = baskets.indices[shuffled[picks]]
        rest = baskets[rows[picks]] - ones(np.arange(len(picks)), hidden, (len(picks), baskets.shape[1]))
        return Carts(scaled(rest), hidden)


def read_shop(
    products: DuckDBPyRelation, baskets: DuckDBPyRelation, lines: DuckDBPyRelation, shelves: DuckDBPyRelation
) -> Shop:
    # A name that is only the id says nothing about what the product is like.
    traits = "nullif(product_name, product_id) as product_name, category, subcategory, brand, supplier"
    facts = "basket_key, coalesce(customer_key, 0) as customer_key, period, age_days"
    return Shop(
        products.order("product_key").select(traits).df().astype("string"),
        baskets.order("basket_key").select(facts).df(),
        lines.df(),
        shelves.df(),
    )
