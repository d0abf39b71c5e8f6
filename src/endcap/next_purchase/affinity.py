"""How well each product on the shelf suits a customer, by several measures that need no outcomes to learn from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from endcap.ease import ease
from endcap.next_purchase.ranking import Ranking, Reason
from endcap.next_purchase.rules import Block, Proposals
from endcap.next_purchase.shop import Customers, Shop, membership
from endcap.top import best_columns, best_entries

CANDIDATES = 100  # of each kind, bought before and new
GROUPS = 1_000
LOOK_DEVIATIONS = 4  # what one fresh view adds to a product's score
RIDGE = 8  # times the mean diagonal of the Gram matrix


@dataclass(frozen=True)
class Candidates:
    bought: Ranking
    new: Ranking
    related: np.ndarray  # customers by shelf


class Affinity:
    """Decayed personal frequency for repeats; related products, usual categories and trend for the rest."""

    def __init__(self, shop: Shop) -> None:
        self.shop = shop
        tastes = self.tastes(shop.panel)
        # Between raw rows, where heavy buyers drown the rest, and unit rows, where one-off buyers do.
        self.panel = sparse.diags_array(1 / np.sqrt(sparse.linalg.norm(tastes, axis=1) + 1e-6)) @ tastes
        self.weights = _relations(self.panel)

        is_first_time = 0.5 ** (shop.panel.column("days_since_first") / 14)
        self.new_buyers = np.bincount(shop.panel.products, is_first_time, len(shop.catalogue)).astype(np.float32)
        subcategory, sales = shop.groups("category", "subcategory"), shop.column("sales_7_days")
        share = (sales / (np.bincount(subcategory, sales)[subcategory] + 1)).astype(np.float32)
        self.subcategories = membership(subcategory, subcategory.max() + 1)
        self.share_of_subcategory = sparse.csr_array((self.subcategories * share[:, None]).tocsr()[shop.shelf].T)
        self.has_subcategories = subcategory.max() > 0

    def tastes(self, customers: Customers) -> sparse.csr_array:
        return customers.matrix(np.sqrt(customers.column("baskets_60_days") + 1e-6))[:, self.shop.shelf]

    def candidates(self, block: Block) -> Candidates:
        customers, shop = block.customers, self.shop
        tastes = self.tastes(customers)
        related = normalize(tastes) @ self.weights
        usual = normalize(customers.matrix("baskets_24_trips") @ self.subcategories, "l1") @ self.share_of_subcategory
        parts = {
            Reason.RELATED_PRODUCTS: _in_deviations(related),
            Reason.USUAL_CATEGORY: 0.5 * _in_deviations(usual.toarray()),
            Reason.TRENDING: 0.7 * _in_deviations(self.new_buyers[None, shop.shelf]),
        }
        scores = parts[Reason.RELATED_PRODUCTS] + parts[Reason.USUAL_CATEGORY] + parts[Reason.TRENDING]
        if block.looks:
            parts[Reason.LOOKED_AT] = LOOK_DEVIATIONS * block.looks.interest[:, shop.shelf].sqrt().toarray()
            scores += parts[Reason.LOOKED_AT]
        scores[tastes.nonzero()] = -np.inf
        scores[~block.rules["product"].may_offer(shop.shelf[None])] = -np.inf
        best = Ranking.of(np.arange(len(shop.shelf)), scores, Reason.TRENDING).top(CANDIDATES)
        if not self.has_subcategories:
            del parts[Reason.USUAL_CATEGORY]
        strongest = np.argmax([np.take_along_axis(part, best.items, axis=1) for part in parts.values()], axis=0)
        new = Ranking.of(shop.shelf[best.items], best.scores, np.array(list(parts))[strongest])

        frequency = customers.column("baskets_24_trips") * (
            1 + 0.1 * np.log1p(shop.column("sales_7_days")[customers.products])
        )
        frequency[~shop.products.is_offerable[customers.products]] = -np.inf
        bought = Ranking.of_sparse(best_entries(customers.matrix(frequency), CANDIDATES), Reason.BOUGHT_BEFORE)
        return Candidates(bought, new.rescored(np.logaddexp(0, new.scores)), related)

    def __call__(self, block: Block) -> Proposals:
        found = block.once(self.candidates)
        # New products only fill the next basket: they score under a tenth of one purchase made today.
        fillers = found.new.rescored(0.1 - 0.1 / (1 + np.maximum(found.new.scores, 0)))
        lists = {"next_basket": found.bought.beside(fillers), "buy_again": found.bought, "discover": found.new}
        return self.with_categories(block, lists)

    def with_categories(self, block: Block, products: dict[str, Ranking]) -> Proposals:
        """Few candidates lie in categories that are new to the customer, so those are ranked by buyers times lift."""
        proposals = block.with_categories(products, Reason.RELATED_PRODUCTS)
        if "category" in block.rules:
            lift = self.category_lift
            scores = lift(block.customers) * lift.buyer_share
            proposals["category", "discover"] = Ranking.of(lift.groups, scores[:, :-1], Reason.RELATED_PRODUCTS)
        return proposals

    @cached_property
    def category_lift(self) -> "GroupLift":
        return GroupLift(self.shop, self.shop.categories.of_product)


class GroupLift:
    """How strongly a customer's other groups of products point to each of the largest groups."""

    def __init__(self, shop: Shop, group_of: np.ndarray) -> None:
        self.groups = best_columns(np.bincount(group_of, shop.column("sales_90_days"))[None], GROUPS)[0]
        self.column_of = pd.Index(self.groups).get_indexer(group_of) % (len(self.groups) + 1)  # the rest share the last
        self.members = membership(self.column_of, len(self.groups) + 1)
        tastes = self._tastes(shop.panel)
        self.weights = _relations(tastes) / (tastes.mean(axis=0) + 1e-6)
        self.buyer_share = (tastes > 0).mean(axis=0)

    def _tastes(self, customers: Customers) -> sparse.csr_array:
        return normalize((customers.matrix("baskets_60_days") @ self.members).sqrt())

    def __call__(self, customers: Customers) -> np.ndarray:
        return (self._tastes(customers) @ self.weights).clip(min=0.1)


def _relations(tastes: sparse.csr_array) -> np.ndarray:
    if tastes.nnz > np.prod(tastes.shape) / 30:  # from here dense rows are quicker
        rows = tastes.toarray()
        gram = rows.T @ rows
    else:
        gram = (tastes.T @ tastes).toarray()
    return ease(gram, penalty=RIDGE * gram.diagonal().mean() + 1e-6)


def _in_deviations(scores: np.ndarray) -> np.ndarray:
    return scores / (scores.std(axis=1, keepdims=True) + 1e-9)
