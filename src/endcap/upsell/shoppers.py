"""Offers from the shoppers whose purchases best explain a cart. The cart's owner need not be known."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from endcap.top import best_entries, largest
from endcap.upsell.matrices import ones, row_of, scaled
from endcap.upsell.shop import History

MOST_SHOPPERS = 50_000
SMOOTHING_LINES = 200  # every shopper is given this many lines of the shop's average taste
SIMILAR_SHOPPERS = 10
LEAST_SHARE = 0.03  # of the match. A fainter shopper adds many candidates, and next to nothing to any


@dataclass(frozen=True)
class Shoppers:
    """A smoothed multinomial for each customer, and for each anonymous basket.

    The log likelihood ratio of a cart of m products is the sum of their `evidence`, less m * `dilution`.
    """

    evidence: sparse.csr_array  # products by shoppers
    dilution: np.ndarray
    favourites: sparse.csr_array  # shoppers by products: shares of their lines

    def signal(self, carts: sparse.csr_array) -> sparse.csr_array:
        """For each cart, the mean favourites of its most similar shoppers."""
        sums = carts @ self.evidence
        shares = np.zeros(sums.nnz, np.float32)
        for row, size in enumerate(np.diff(carts.indptr)):
            shoppers, evidence = row_of(sums, row)
            if len(shoppers):
                # Tempered, since the products of one cart are far from independent.
                match = (evidence - size * self.dilution[shoppers]) / size**0.25 + np.log(self.dilution[shoppers]) / 2
                best = largest(match, shoppers, SIMILAR_SHOPPERS)
                odds = np.exp(np.clip(match[best], -600, 600), dtype=float)
                shares[sums.indptr[row] + best] = odds / odds.sum()
        shares[shares < LEAST_SHARE] = 0
        return scaled(sparse.csr_array((shares, sums.indices, sums.indptr), shape=sums.shape)) @ self.favourites


def fit_shoppers(history: History, weights: np.ndarray, neighbours: int, is_on: bool) -> Shoppers:
    baskets = np.arange(len(weights))
    keys, owners = np.unique(np.where(history.customers > 0, history.customers, -1 - baskets), return_inverse=True)
    lines = scaled(ones(owners, baskets, (len(keys), len(baskets))), columns=weights) @ history.baskets
    totals = lines.sum(axis=1)
    sales = lines.sum(axis=0) + 0.5
    kept = largest(totals, keys, MOST_SHOPPERS) if is_on else np.zeros(0, int)
    lines, totals = lines[kept], totals[kept]

    evidence = scaled(lines, columns=sales.sum() / sales / SMOOTHING_LINES).log1p()
    favourites = scaled(lines, rows=1 / (totals + SMOOTHING_LINES / 4), columns=history.is_offerable)
    dilution = np.log1p(totals / SMOOTHING_LINES).astype(np.float32)
    return Shoppers(best_entries(evidence.T.tocsr(), neighbours), dilution, best_entries(favourites, 2 * neighbours))
