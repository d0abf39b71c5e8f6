"""Further measures of how well a product suits a customer, which only the blend uses."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from endcap.next_purchase.affinity import Affinity
from endcap.next_purchase.ranking import entries_at
from endcap.next_purchase.shop import Customers, Shop, membership

FACTORS = 64
FAINT = 0.005  # of a unit row. Most of a long history is fainter, and would only cost time


class Likeness:
    """By the latest baskets, by latent factors and by the words of product names; each as customers by shelf."""

    def __init__(self, affinity: Affinity) -> None:
        self.affinity = affinity
        self.damping = (affinity.panel.power(2).sum(axis=0) + 1) ** -0.25  # keeps best sellers from owning the factors
        rank = max(1, min(FACTORS, min(affinity.panel.shape) // 4))
        self.factors = randomized_svd((affinity.panel * self.damping).tocsr(), rank, n_iter=3, random_state=0)[2]
        names = affinity.shop.catalogue["product_name"].iloc[affinity.shop.shelf]
        words = HashingVectorizer(binary=True, norm=None, dtype=np.float32).transform(names)
        self.words = sparse.csr_array(
            TfidfTransformer().fit_transform(words[:, np.unique(np.append(words.indices, 0))])
        )

    def __call__(self, customers: Customers) -> dict[str, np.ndarray]:
        tastes = normalize(self.affinity.tastes(customers))
        latest = normalize(customers.matrix("baskets_2_trips")[:, self.affinity.shop.shelf])
        latest.data[latest.data < FAINT] = 0
        latest.eliminate_zeros()
        return {
            "related_to_latest": latest @ self.affinity.weights,
            "factors": tastes @ (self.factors * self.damping).T @ (self.factors / self.damping),
            "words": (self.words @ normalize(tastes @ self.words).T.toarray()).T,
        }


class StoreLift:
    """How much more the other customers of one's usual store buy a product, as a log. It reflects the store's range."""

    def __init__(self, shop: Shop) -> None:
        self.stores = pd.Index(shop.panel.shoppers["store_id"].unique())
        members = membership(self.stores.get_indexer(shop.panel.shoppers["store_id"]), len(self.stores) + 1)
        self.sales = sparse.csr_array(members.T @ _recent(shop.panel)).sorted_indices()  # the last row is for others
        self.totals = self.sales.sum(axis=1)
        self.shares = self.sales.sum(axis=0) / (self.totals.sum() + 1e-9)

    def __call__(self, customers: Customers, items: np.ndarray) -> np.ndarray:
        if len(self.stores) == 1:
            return np.zeros(1)
        stores = self.stores.get_indexer(customers.shoppers["store_id"])[:, None] % len(self.totals)
        own, is_counted = _recent(customers), customers.shoppers[["is_in_panel"]].to_numpy()
        sales = self.sales[np.repeat(stores, items.shape[1]), items.ravel()].reshape(items.shape)
        others = sales - is_counted * entries_at(own, items)
        expected = (self.totals[stores] - is_counted * own.sum(axis=1)[:, None]) * self.shares[items]
        return np.log((others + 1) / (expected + 1))


def _recent(customers: Customers) -> sparse.csr_array:
    return customers.matrix(np.sqrt(customers.column("baskets_60_days")))
