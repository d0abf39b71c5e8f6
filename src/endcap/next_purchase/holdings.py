"""Each customer's history with a product, or with a need: the like products of a subcategory, else of a category."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from endcap.next_purchase.features import DECAYED_BASKETS, Features, pace, timing
from endcap.next_purchase.shop import Customers

PRODUCT_FACTS = (
    *("sales_7_days", "sales_90_days", "sales_trend", "price_change", "tiny_basket_share"),
    *("repurchase_score", "repeats_a_trip", "recent_repeat_lift", "usual_interval"),
)


class Needs:
    """A shop's needs. A product with no category is a need of its own, which no table shows."""

    def __init__(self, features: Features) -> None:
        catalogue = features.shop.catalogue
        self.is_known = catalogue[["category", "subcategory"]].notna().any(axis=1).to_numpy()
        numbers = np.where(self.is_known, features.groups["subcategory"], -1 - np.arange(len(catalogue)))
        self.of_product = np.unique(numbers, return_inverse=True)[1]
        facts = features.products
        repeats = np.bincount(self.of_product, facts.repeats + 1)
        self.interval = (np.bincount(self.of_product, (facts.repeats + 1) * facts.interval) / repeats).astype(
            np.float32
        )
        self.features, self.levels = features, ("product", "need") if self.is_known.any() else ("product",)


@dataclass(frozen=True)
class Holdings:
    """A block of customers' histories at both levels. A line is a row of one level's history."""

    needs: Needs
    by_product: Customers

    @cached_property
    def _need_lines(self) -> tuple[np.ndarray, np.ndarray]:
        """Each customer and need as one number, and the line of the need for each line of a product."""
        products = self.by_product
        return np.unique(
            products.rows * products.product_count + self.needs.of_product[products.products], return_inverse=True
        )

    @cached_property
    def by_need(self) -> Customers:
        products, (cells, line) = self.by_product, self._need_lines
        how = dict.fromkeys(("basket_count", *DECAYED_BASKETS), "sum")
        how |= {
            f"{unit}_since_{end}": ends
            for unit in ("days", "trips")
            for end, ends in (("first", "max"), ("last", "min"))
        }
        rows, needs = np.divmod(cells, products.product_count)
        shoppers = products.shoppers.assign(product_count=np.bincount(rows, minlength=len(products)))
        return Customers(shoppers, products.history.groupby(line).agg(how), needs, products.product_count)

    def at(self, level: str) -> Customers:
        return self.by_product if level == "product" else self.by_need

    def likeliest(self, chances: np.ndarray) -> np.ndarray:
        """For each line of a need, the line of its product with the highest chance."""
        return pd.Series(chances).groupby(self._need_lines[1]).idxmax().to_numpy()

    def signals(self, level: str, lines: np.ndarray) -> np.ndarray:
        """Lines by signals: the timing, the customer's pace, the item, and their purchases of like products."""
        own, features, need_line = self.at(level), self.needs.features, self._need_lines[1]
        if level == "product":
            like, of_like, products = self.by_need, need_line[lines], own.products[lines]
            waited = np.log1p(like.column("days_since_last")[of_like])
            others = {
                "like_baskets": np.log(like.column("baskets_60_days")[of_like] + 0.01),
                "like_baskets_lately": np.log(like.column("baskets_14_days")[of_like] + 0.01),
                "days_since_like": waited,
                "has_switched": waited < np.log1p(own.column("days_since_last")[lines]),
            }
        else:
            products = self.by_product.products[self.likeliest(self.by_product.column("baskets_60_days"))[lines]]
            others = {"product_count": np.log(np.bincount(need_line)[lines])}
        signals = {
            "decayed_count": np.log(own.column("baskets_60_days")[lines] + 0.001),
            **timing(own, lines, features.products.interval if level == "product" else self.needs.interval),
            **{name: values[own.rows[lines], 0] for name, values in pace(own).items()},
            **{name: features.of_products[name][products] for name in PRODUCT_FACTS},
            **others,
        }
        return np.array(list(signals.values()), np.float32).T
