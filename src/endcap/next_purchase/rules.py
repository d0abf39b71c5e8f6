"""What may stand in each list, whichever model proposes it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from endcap.next_purchase.browsing import Looks
from endcap.next_purchase.options import DEPTH, Options
from endcap.next_purchase.ranking import Ranking, Reason, entries_at
from endcap.next_purchase.shop import Customers, Items, Shop, membership
from endcap.top import along_rows, best_entries

Result = TypeVar("Result")
Proposals = dict[tuple[str, str], Ranking]  # by level and list name; scores are not negative
Model = Callable[["Block"], Proposals]


@dataclass(frozen=True)
class Rules:
    """For a block of customers, at one level."""

    items: Items
    bought: sparse.csr_array  # customers by items: baskets, or lines for a category
    markets: np.ndarray
    kinds: np.ndarray  # customers by restricted kinds: whether they may be shown each
    options: Options

    @property
    def depth(self) -> int:
        return DEPTH + self.options.serendipity

    def finish(self, list_name: str, proposed: Ranking, length: int) -> Ranking:
        """Drop what the list may not hold, fill it up, and rank it to `length`."""
        skipped = self.options.serendipity if list_name == "discover" else 0
        allowed = proposed.where(self.allows(list_name, proposed.items))
        ranked = allowed.filled_from(lambda: self.reserve(list_name), length + skipped)
        if not skipped:
            return ranked
        # Offers are passed over only while enough are left for a whole list.
        starts = np.clip(ranked.is_filled.sum(axis=1) - self.options.list_length, 0, skipped)
        return ranked.where(np.arange(ranked.items.shape[1]) >= starts[:, None]).closed_up(length)

    def times_bought(self, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Item -1, which is not yet on sale, was never bought."""
        return self.bought[rows, items] * (items >= 0) if len(rows) else np.zeros(0)

    def allows(self, list_name: str, items: np.ndarray) -> np.ndarray:
        if list_name == "next_basket":
            return self.may_offer(items)
        times = entries_at(self.bought, items)
        return self._comes_back(items, times) if list_name == "buy_again" else self.may_offer(items) & (times == 0)

    def may_offer(self, items: np.ndarray) -> np.ndarray:
        """`items` has a row for each customer, or one for all."""
        if self.kinds.all():
            return np.broadcast_to(self.items.is_offerable[items], (len(self.kinds), items.shape[1]))
        return self.items.is_offerable[items] & along_rows(self.kinds, self.items.kind[items])

    def _comes_back(self, items: np.ndarray, times: np.ndarray) -> np.ndarray:
        is_durable = self.items.repurchase_score[items] < self.options.min_repurchase_score
        return self.items.is_offerable[items] & (times > is_durable)

    def bought_by(self, scores: np.ndarray, list_name: str) -> Ranking:
        """The best of each customer's own items that the list allows, given a score for each entry of `bought`."""
        items = self.bought.indices
        is_allowed = (
            self._comes_back(items, self.bought.data) if list_name == "buy_again" else self.items.is_offerable[items]
        )
        matrix = sparse.csr_array((np.where(is_allowed, scores, -np.inf), items, self.bought.indptr), self.bought.shape)
        return Ranking.of_sparse(best_entries(matrix, self.depth), Reason.BOUGHT_BEFORE).top(self.depth)

    @cached_property
    def sales_of_bought(self) -> np.ndarray:
        """The retailer's recent sales of each entry of `bought`, as a share of all."""
        sales = self.items.sales[[0]].toarray()[0]
        return sales[self.bought.indices] / (sales.sum() + 1)

    def reserve(self, list_name: str) -> Ranking:
        """What fills a short list: the customer's most frequent items, or the market's best sellers."""
        if list_name == "buy_again":
            return self._most_frequent
        return self._new_best_sellers if list_name == "discover" else self._best_sellers(self.depth, list_name)

    @cached_property
    def _most_frequent(self) -> Ranking:
        return self.bought_by(self.bought.data + self.sales_of_bought, "buy_again")

    @cached_property
    def _new_best_sellers(self) -> Ranking:
        return self._best_sellers(self.depth + np.diff(self.bought.indptr).max(), "discover")

    def _best_sellers(self, count: int, list_name: str) -> Ranking:
        items, sales = self.items.best_sellers
        count = 1 + max(int(np.searchsorted(np.cumsum(self.items.kind[row] == 0), count)) for row in items)
        popular = Ranking.of(items[self.markets, :count], sales[self.markets, :count], Reason.BEST_SELLER)
        return popular.where(self.allows(list_name, popular.items)).closed_up(self.depth)


@dataclass(frozen=True)
class Block:
    """Some customers of a shop, ready to be given lists."""

    shop: Shop
    customers: Customers
    options: Options
    _results: dict[Callable[["Block"], Any], Any] = field(default_factory=dict)

    def once(self, work: Callable[["Block"], Result]) -> Result:
        """`work(block)`, kept for the next model that asks."""
        if work not in self._results:
            self._results[work] = work(self)
        return self._results[work]

    @cached_property
    def markets(self) -> np.ndarray:
        return self.shop.markets_of(self.customers)

    @cached_property
    def rules(self) -> dict[str, Rules]:
        rules, kinds = {}, kinds_open_to(self.customers.matrix("basket_count"), self.shop.products)
        for level, items in self.shop.levels.items():
            bought = self.customers.matrix("basket_count") @ membership(items.of_product, len(items))
            rules[level] = Rules(items, bought.sorted_indices(), self.markets, kinds, self.options)
        return rules

    @cached_property
    def looks(self) -> Looks | None:
        return self.shop.looks_of(self.customers)

    def with_categories(self, products: dict[str, Ranking], reason: Reason) -> Proposals:
        """Proposals of products by list name, and of categories by the sum of their products' scores."""
        proposals = {("product", name): ranking for name, ranking in products.items()}
        if rules := self.rules.get("category"):
            count = len(rules.items)
            for name, ranking in products.items():
                proposals["category", name] = ranking.rolled_up(rules.items.of_product, count, reason)
        return proposals


def kinds_open_to(held: sparse.csr_array, products: Items) -> np.ndarray:
    """People by restricted kinds, given the products that each has had. Kind 0 is no restriction."""
    kinds = (held @ membership(products.kind, products.kind.max() + 1)).toarray() > 0
    kinds[:, 0] = True
    return kinds
