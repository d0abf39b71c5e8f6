"""The four signals that the blend combines, and the facts about each product that it corrects them by."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from endcap.upsell import links
from endcap.upsell.matrices import row_of, scaled
from endcap.upsell.shop import History
from endcap.upsell.shoppers import Shoppers, fit_shoppers

SIGNALS = ("together", "regression", "alike", "shoppers")
PRODUCT_FACTS = ("sales_level", "trend", "lifetime_sales", "small_baskets")
CARTS_AT_ONCE = 250


@dataclass(frozen=True)
class Options:
    half_life_days: float
    neighbours: int
    use_shoppers: bool

    def basket_weights(self, history: History) -> np.ndarray:
        """Two products say less about each other in a large basket than in a small one."""
        return history.weights(self.half_life_days, size_power=0.5)


@dataclass(frozen=True)
class Signals:
    links: sparse.csr_array  # the first three signals' square matrices, side by side
    shoppers: Shoppers
    product_facts: np.ndarray  # a row for each of PRODUCT_FACTS

    def candidates(self, carts: sparse.csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each cart, the products outside it that some signal favours, and a row of values for each signal."""
        size = carts.shape[1]
        # Scratch space, so that a cart costs as much as its candidates rather than the catalogue.
        table, last_seen = np.zeros((len(SIGNALS), size), np.float32), np.zeros(size, int)
        product_of_column = np.tile(np.arange(size), len(SIGNALS))
        for start in range(0, carts.shape[0], CARTS_AT_ONCE):
            block = carts[start : start + CARTS_AT_ONCE]
            sums = sparse.hstack([block @ self.links, self.shoppers.signal(block)], format="csr")
            sums.data.clip(min=0, out=sums.data)
            sums.eliminate_zeros()
            for row in range(block.shape[0]):
                columns, values = row_of(sums, row)
                favoured, positions = product_of_column.take(columns), np.arange(len(columns))
                last_seen[favoured] = positions
                last_seen[row_of(block, row)[0]] = -1
                products = favoured[last_seen.take(favoured) == positions]
                table.put(columns, values)
                yield products, table.take(products, axis=1)
                table.put(columns, 0)


def fit_signals(history: History, sources: np.ndarray, options: Options) -> Signals:
    weights = options.basket_weights(history)
    matrices = [
        links.together(history, weights, sources, options.neighbours),
        scaled(links.regression(history, weights, options.neighbours), rows=sources),
        links.alike(history, weights, sources),
    ]
    return Signals(
        sparse.hstack(matrices, format="csr"),
        fit_shoppers(history, weights, options.neighbours, options.use_shoppers),
        _product_facts(history, options.half_life_days),
    )


def _product_facts(history: History, half_life_days: float) -> np.ndarray:
    def log_sales(half_life: float, size_power: float) -> np.ndarray:
        return np.log(history.sales(half_life, size_power) + 0.1)

    sales = log_sales(half_life_days / 2, 0.75)
    trend = log_sales(half_life_days / 9, 0.75) - sales
    small_baskets = log_sales(half_life_days, 1) - log_sales(half_life_days, 0)
    return np.vstack([sales, trend, np.log1p(history.basket_counts), small_baskets]).astype(np.float32)
