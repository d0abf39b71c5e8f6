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
    product_facts: np.ndarray  # products by PRODUCT_FACTS

    def candidates(self, carts: sparse.csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each cart, the products outside it that some signal favours, and their signals."""
        for start in range(0, carts.shape[0], CARTS_AT_ONCE):
            block = carts[start : start + CARTS_AT_ONCE]
            sums = sparse.hstack([block @ self.links, self.shoppers.signal(block)], format="csr")
            for row in range(block.shape[0]):
                columns, values = row_of(sums, row)
                signal, product = np.divmod(columns, carts.shape[1])
                kept = (values > 0) & np.isin(product, row_of(block, row)[0], invert=True, kind="table")
                products, position = np.unique(product[kept], return_inverse=True)
                signals = np.zeros((len(products), len(SIGNALS)), np.float32)
                signals[position, signal[kept]] = values[kept]
                yield products, signals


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
    return np.column_stack([sales, trend, np.log1p(history.basket_counts), small_baskets]).astype(np.float32)
