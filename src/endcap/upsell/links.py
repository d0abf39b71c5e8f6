"""Weights from a product in the cart (a row) to a product to offer (a column).

Only the rows marked in `sources` are worked out, and only offerable products are linked to.
"""

import numpy as np
from scipy import sparse

from endcap.ease import ease
from endcap.top import best_entries, largest
from endcap.upsell.matrices import one_blas_thread, scaled, top_neighbours
from endcap.upsell.shop import History

SHRINKAGE_BASKETS = 12
REGRESSION_PRODUCTS = 3000  # the regression inverts a dense matrix, so it covers only the best sellers
ALIKE_PRODUCTS = 20
TRAIT_PRODUCTS = 40  # a common trait points only at its best sellers, or the work would be quadratic


def weighted_sum(history: History, sources: np.ndarray, neighbours: int) -> sparse.csr_array:
    """The published weight, cosine(i, j) * P(j | i) = n_ij^2 / (n_i^1.5 n_j^0.5) (Filipyev 2019)."""
    counts = np.maximum(history.basket_counts, 1).astype(np.float32)
    inverse_roots = counts**-0.5
    top = top_neighbours(
        scaled(history.by_product, rows=sources),
        scaled(history.baskets, columns=history.is_offerable),
        neighbours,
        lambda together, columns: together**2 * inverse_roots[columns],
    )
    return scaled(top, rows=counts**-1.5)


def together(history: History, weights: np.ndarray, sources: np.ndarray, neighbours: int) -> sparse.csr_array:
    """P(j | i) over weighted baskets, shrunk for rare i and discounted for j that are in every basket anyway."""
    sales = history.by_product @ weights + SHRINKAGE_BASKETS
    top = top_neighbours(
        scaled(history.by_product, rows=sources / sales, columns=weights),
        scaled(history.baskets, columns=history.is_offerable / sales**0.3),
        neighbours,
    )
    return scaled(top.power(1.5))  # so that one strong link outweighs several weak ones


def regression(history: History, weights: np.ndarray, neighbours: int) -> sparse.csr_array:
    """Ridge regression of each product on the rest of the basket.

    Unlike a sum of pairs, it does not count twice what two cart items both imply.
    """
    sales = history.by_product @ weights
    size = len(sales)
    top = largest(sales, np.arange(size), REGRESSION_PRODUCTS)
    top = top[sales[top] > 0]
    if len(top) < 2:
        return sparse.csr_array((size, size), dtype=np.float32)
    columns = history.by_product[top]
    gram = (scaled(columns, columns=weights) @ columns.T).toarray()
    with one_blas_thread():
        coefficients = ease(gram, penalty=6 + 0.3 * sales[top]) * history.is_offerable[top]
    spread = np.sqrt(sales[top] + 3).astype(np.float32)  # of the product explained: keeps links to rare ones too
    kept = np.array([largest(np.abs(row) / spread, top, neighbours) for row in coefficients])
    values = np.take_along_axis(coefficients, kept, axis=1).ravel()
    cells = (np.repeat(top, kept.shape[1]).astype(np.int32), top[kept].ravel().astype(np.int32))
    return scaled(sparse.csr_array((values, cells), shape=(size, size)))


def alike(history: History, weights: np.ndarray, sources: np.ndarray) -> sparse.csr_array:
    """Cosine of names and classification, rare traits counting most: other flavours, colours and sizes.

    It needs no joint basket, so it also serves products that are new.
    """
    traits = history.traits
    is_sold = history.basket_counts > 0
    traits = scaled(traits, columns=np.log((is_sold.sum() + 2) / (traits.T @ is_sold + 1)))
    traits = scaled(traits, rows=1 / np.maximum(np.sqrt(traits.power(2).sum(axis=1)), 1e-9))
    appeal = ((history.by_product @ weights + 0.1) ** 0.3 * history.is_offerable).astype(np.float32)
    holders = traits.T.tocsr()
    best_holders = holders * best_entries(scaled(holders.sign(), columns=appeal), TRAIT_PRODUCTS).sign()
    top = top_neighbours(
        scaled(traits, rows=sources), best_holders, ALIKE_PRODUCTS, lambda cosine, columns: cosine**3 * appeal[columns]
    )
    return scaled(top, columns=1 / np.maximum(appeal, 1e-9))  # sales only choose among the alike
