"""A retailer at one cut-off, with every model fitted to what was known then."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from endcap.next_purchase import baselines
from endcap.next_purchase.affinity import Affinity
from endcap.next_purchase.blend import Blend, Examples, examples_of
from endcap.next_purchase.features import Features
from endcap.next_purchase.network import Weights
from endcap.next_purchase.options import Options
from endcap.next_purchase.published import MOST_CATEGORIES, Markets, Published
from endcap.next_purchase.rules import Block, Model
from endcap.next_purchase.shop import Customers, Shop

BASELINES: dict[str, Model] = {
    "personal_frequency": baselines.personal_frequency,
    "popular": baselines.popular,
    "lately_viewed": baselines.lately_viewed,
}
# In order of preference, where the evidence is even.
CONTENDERS = ("blend", "affinity", "personal_frequency", "popular")
VARIANTS = ("published_pearson", "published_euclidean", "published_repurchase", "published_svd")


@dataclass(frozen=True)
class Period:
    shop: Shop
    outcomes: pd.DataFrame  # int_endcap__next_outcomes, with each product's number as `item`
    options: Options

    @cached_property
    def affinity(self) -> Affinity:
        return Affinity(self.shop)

    @cached_property
    def features(self) -> Features:
        return Features(self.affinity)

    @cached_property
    def markets(self) -> dict[bool, Markets]:
        """By whether SVD groups take the place of categories."""
        return {uses_svd: Markets(self.shop, uses_svd) for uses_svd in (False, True)}

    @cached_property
    def returners(self) -> list[tuple[Block, pd.DataFrame]]:
        """The panel's customers who came back, with what they bought: `row` and `item` (-1 if not yet on sale)."""
        panel, lines = self.shop.panel, self.outcomes[self.outcomes["is_next"]]
        blocks = []
        for customers in panel.where(panel.shoppers["customer_key"].isin(lines["customer_key"]).to_numpy()).blocks():
            rows = pd.Index(customers.shoppers["customer_key"]).get_indexer(lines["customer_key"])
            blocks.append((Block(self.shop, customers, self.options), lines.assign(row=rows)[rows >= 0]))
        return blocks

    def bought_soon(self, customers: Customers) -> pd.DataFrame:
        """The `row` and `item` of each product then on sale that they bought within endcap_next_due_days."""
        soon = self.outcomes[self.outcomes["is_soon"]]
        rows = pd.Index(customers.shoppers["customer_key"]).get_indexer(soon["customer_key"])
        return soon.assign(row=rows)[(rows >= 0) & (soon["item"] >= 0)]

    @cached_property
    def examples(self) -> list[Examples]:
        return [examples_of(block, block.once(self.features.describe), lines) for block, lines in self.returners]

    def model(self, name: str, networks: dict[str, Weights]) -> Model:
        if name in BASELINES:
            return BASELINES[name]
        if name == "blend":
            return Blend(self.features, networks)
        if name == "affinity":
            return self.affinity
        variant = name.removeprefix("published_")
        markets = self.markets[variant == "svd" or not 0 < len(self.shop.category_names) <= MOST_CATEGORIES]
        return Published(markets, variant if variant in ("pearson", "euclidean") else "cosine", variant == "repurchase")
