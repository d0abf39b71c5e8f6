"""The two steps of Next.Buy: categories from similar customers, then products within them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from endcap.next_purchase.options import DEPTH, LISTS
from endcap.next_purchase.ranking import Ranking, Reason, entries_at
from endcap.next_purchase.rules import Block, Proposals
from endcap.next_purchase.shop import Customers, Items, Shop, membership
from endcap.top import best_columns, best_entries

SVD_GROUPS = 30
MOST_CATEGORIES = 3_000  # neighbours are found in dense rows of categories; with more, SVD groups stand in


def similarities(measure: str, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    if measure == "euclidean":
        return 1 / (1 + euclidean_distances(left, right))
    if measure == "pearson":
        left, right = (side - side.mean(axis=1, keepdims=True) for side in (left, right))
    return cosine_similarity(left, right)


def svd_groups(shop: Shop) -> Items:
    """Stand-ins for categories: clusters of the products that the same customers buy."""
    bought = shop.panel.matrix(np.ones(len(shop.panel.products), np.float32))
    rank = min(SVD_GROUPS, max(1, len(shop.shelf) // 5), len(shop.panel))
    tastes = randomized_svd(normalize(bought[:, shop.shelf]), rank, random_state=0)[0]
    positions = normalize(bought.T @ tastes).round(4)
    count = min(rank, len(np.unique(positions[shop.shelf], axis=0)))
    of_product = KMeans(count, random_state=0).fit(positions[shop.shelf]).predict(positions)
    members = membership(of_product, count)
    is_offerable = shop.products.is_offerable @ members > 0
    sales = shop.column("sales_90_days")
    repurchase_score = (shop.products.repurchase_score * sales) @ members / (sales @ members + 1e-9)
    return Items(of_product, is_offerable, repurchase_score, shop.products.sales @ members, np.zeros(count, int))


class Market:
    """The possible neighbours in one region, or in the retailer as a whole."""

    def __init__(self, pool: Customers, categories: Items, is_offerable: np.ndarray) -> None:
        self.keys, self.category_of = pool.shoppers["customer_key"].to_numpy(), categories.of_product
        self.members = membership(categories.of_product, len(categories))
        self.by_category = (pool.matrix("quantity") @ self.members).toarray()
        buyers = np.bincount(pool.products, minlength=pool.product_count) * is_offerable
        most_bought = best_entries(sparse.csr_array((self.members * buyers[:, None]).T), DEPTH)
        self.is_ranked = most_bought.sum(axis=0) > 0
        self.within = self.split(pool)
        # A customer's cosines with every buyer in a category, times those buyers' quantities, in one product.
        self.product_scores = sparse.csr_array(normalize(self.within).T @ self.within)

    def split(self, customers: Customers) -> sparse.csr_array:
        """Quantities of the ranked products, with a row for each customer and category."""
        count, kept = self.members.shape[1], self.is_ranked[customers.products]
        places = customers.rows[kept] * count + self.category_of[customers.products[kept]], customers.products[kept]
        return sparse.csr_array(
            (customers.column("quantity")[kept], places), (len(customers) * count, len(self.is_ranked))
        )

    def neighbours(self, customers: Customers, measure: str, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The nearest first, and their similarities. Nobody is their own neighbour."""
        alike = similarities(measure, (customers.matrix("quantity") @ self.members).toarray(), self.by_category)
        alike[customers.shoppers["customer_key"].to_numpy()[:, None] == self.keys] = -np.inf
        nearest = best_columns(alike, count)
        return nearest, np.take_along_axis(alike, nearest, axis=1).clip(min=0)

    def category_scores(self, nearest: np.ndarray, alike: np.ndarray) -> np.ndarray:
        """The neighbours' mean quantities, weighted by similarity."""
        starts = np.arange(len(nearest) + 1) * nearest.shape[1]
        weights = sparse.csr_array((alike.ravel(), nearest.ravel(), starts), (len(nearest), len(self.keys)))
        return normalize(weights, "l1") @ self.by_category

    def products(self, own: sparse.csr_array, nearest: np.ndarray, categories: np.ndarray) -> Ranking:
        """A row for each customer and category. The nearest buyer stands in where the customer has bought nothing."""
        count = self.members.shape[1]
        vectors = own[(np.arange(len(categories))[:, None] * count + categories).ravel()]
        needs_stand_in = np.diff(vectors.indptr) == 0
        theirs = (nearest[:, None, :] * count + categories[:, :, None]).reshape(-1, nearest.shape[1])
        has_bought = (np.diff(self.within.indptr) > 0)[theirs]
        stand_ins = self.within[theirs[np.arange(len(theirs)), has_bought.argmax(axis=1)]]
        vectors += sparse.diags_array(needs_stand_in.astype(np.float32)) @ stand_ins
        found = Ranking.of_sparse((normalize(vectors) @ self.product_scores).sorted_indices(), Reason.SIMILAR_CUSTOMERS)
        reasons = np.where(needs_stand_in, Reason.NEAREST_BUYER, Reason.SIMILAR_CUSTOMERS)
        return Ranking.of(found.items, found.scores, reasons[:, None])


@dataclass(frozen=True)
class Markets:
    shop: Shop
    uses_svd: bool

    @cached_property
    def categories(self) -> Items:
        return svd_groups(self.shop) if self.uses_svd else self.shop.categories

    @cached_property
    def regions(self) -> pd.Index:
        """Those with neighbours of their own. Everyone else's come from the panel."""
        return pd.Index(self.shop.sample.shoppers["pool"].dropna().unique())

    def index_of(self, customers: Customers) -> np.ndarray:
        return self.regions.get_indexer(customers.shoppers["pool"]) + 1

    @cached_property
    def each(self) -> list[Market]:
        shop, of_sample = self.shop, self.index_of(self.shop.sample)
        pools = [shop.panel, *(shop.sample.where(of_sample == region + 1) for region in range(len(self.regions)))]
        return [Market(pool, self.categories, shop.products.is_offerable) for pool in pools]


@dataclass(frozen=True)
class Published:
    markets: Markets
    measure: str = "cosine"
    weighs_repurchase: bool = False

    def __call__(self, block: Block) -> Proposals:
        shape = len(block.customers), block.rules["product"].depth + block.options.list_length
        merged: Proposals = {}
        indexes = self.markets.index_of(block.customers)
        for index in np.unique(indexes):
            is_here = indexes == index
            local = block if is_here.all() else Block(block.shop, block.customers.where(is_here), block.options)
            for key, found in self._in_market(local, self.markets.each[index]).items():
                whole = merged.setdefault(
                    key, Ranking(np.zeros(shape, int), np.full(shape, -np.inf), np.zeros(shape, np.int8))
                )
                for target, source in zip(whole.arrays(), found.top(shape[1]).arrays(), strict=True):
                    target[is_here, : source.shape[1]] = source
        if not self.markets.uses_svd:
            return merged
        return block.with_categories({name: merged["product", name] for name in LISTS}, Reason.SIMILAR_CUSTOMERS)

    def _in_market(self, block: Block, market: Market) -> Proposals:
        customers, categories = block.customers, self.markets.categories
        nearest, alike = market.neighbours(customers, self.measure, block.options.neighbours)
        scores = market.category_scores(nearest, alike)
        is_bought = (customers.matrix("basket_count") @ market.members).toarray() > 0
        if self.weighs_repurchase:
            scores = np.where(is_bought, scores * np.nan_to_num(categories.repurchase_score, nan=1), scores)
        liked = Ranking.of(np.arange(len(categories)), scores, Reason.SIMILAR_CUSTOMERS).where(scores > 0)
        by_list = {
            "next_basket": liked,
            "buy_again": liked.where(is_bought),
            # Next.Buy zeroes what was bought. Scaling it under the rest does the same, and keeps its order.
            "discover": liked.rescored(np.where(is_bought, scores * 1e-12, scores)),
        }
        own = market.split(customers)
        proposals = {}
        for name, ranked in by_list.items():
            if not self.markets.uses_svd:
                proposals["category", name] = ranked.where(block.rules["category"].allows(name, ranked.items))
            best = ranked.top(block.options.list_length)
            proposals["product", name] = self._take_turns(block, name, best, market.products(own, nearest, best.items))
        return proposals

    def _take_turns(self, block: Block, list_name: str, categories: Ranking, products: Ranking) -> Ranking:
        """The best product of each category in order, then the second best of each, and so on. Scores are 1 / place."""
        rules, (count, width) = block.rules["product"], categories.items.shape
        items = products.items.reshape(count, -1)
        products = products.where(
            rules.allows(list_name, items).reshape(products.items.shape) & categories.is_filled.reshape(-1, 1)
        )
        if self.weighs_repurchase:
            weights = np.where(
                entries_at(rules.bought, items) > 0, np.nan_to_num(rules.items.repurchase_score, nan=1)[items], 1
            )
            products = products.rescored(products.scores.clip(min=0) * weights.reshape(products.items.shape))
        best = products.top(rules.depth)
        turns = Ranking(
            *(array.reshape(count, width, -1).transpose(0, 2, 1).reshape(count, -1) for array in best.arrays())
        )
        return turns.rescored(1 / turns.is_filled.cumsum(axis=1).clip(min=1))
