"""What the blend knows of each customer and candidate, by name. Counts and times enter as logarithms.

There are five families: the product, the customer, how well the two match, the customer's habits in its groups, and
the customer's own history with it, online too. Each feature is an array that broadcasts to customers by candidates.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from endcap.next_purchase.affinity import Affinity, GroupLift
from endcap.next_purchase.browsing import Looks
from endcap.next_purchase.product_facts import ProductFacts, log_quantity
from endcap.next_purchase.ranking import Ranking, entries_at
from endcap.next_purchase.rules import Block
from endcap.next_purchase.shop import Customers
from endcap.next_purchase.signals import Likeness, StoreLift

NEW_IN_BASKET = 40  # the best new candidates, which compete with the bought ones for the next basket
GROUPINGS = {
    "category": ("category",),
    "subcategory": ("category", "subcategory"),
    "brand": ("category", "brand", "supplier"),
}
DECAYED_BASKETS = (
    *("baskets_2_trips", "baskets_7_trips", "baskets_24_trips", "baskets_14_days", "baskets_60_days"),
    *("small_baskets", "tiny_baskets"),
)

Named = dict[str, np.ndarray]


@dataclass(frozen=True)
class Described:
    candidates: Ranking
    features: np.ndarray  # features by customers by candidates


class Features:
    def __init__(self, affinity: Affinity) -> None:
        shop = self.shop = affinity.shop
        self.affinity, self.likeness, self.products = affinity, Likeness(affinity), ProductFacts(affinity)
        self.of_products = {name: values.astype(np.float32) for name, values in self.products.features().items()}
        self.groups = {name: shop.groups(*columns) for name, columns in GROUPINGS.items()}
        self.store_lift, self.subcategory_lift = StoreLift(shop), GroupLift(shop, self.groups["subcategory"])

        sales = shop.products.sales[:, shop.shelf].toarray()
        expected = sales[0] * sales.sum(axis=1, keepdims=True) / (sales[0].sum() + 1e-9)
        self.regional_lift = np.log((sales + 2) / (expected + 2)).astype(np.float32)

    def describe(self, block: Block) -> dict[str, Described]:
        """The candidates of the next basket and of the discover list."""
        customers, found = block.customers, block.once(self.affinity.candidates)
        items = found.bought.beside(found.new).items
        subcategories = self.subcategory_lift.column_of[items]
        features = {
            **{name: values[items] for name, values in self.of_products.items()},
            **pace(customers),
            **self._of_matches(block, items, {"related": found.related} | self.likeness(customers)),
            **self._of_groups(customers, items),
            "store_lift": self.store_lift(customers, items),
            "subcategory_lift": np.log(np.take_along_axis(self.subcategory_lift(customers), subcategories, axis=1)),
            **(of_looks(block.looks, items) if block.looks else {}),
        }
        history = self._of_history(customers, found.bought.items)

        # Both lists' candidates are runs of `items`. The new ones have no history, so theirs stays 0.
        basket, bought_count = found.bought.beside(found.new.columns(0, NEW_IN_BASKET)), found.bought.items.shape[1]
        of_basket = np.zeros((len(features) + len(history), *basket.items.shape), np.float32)
        of_new = np.empty((len(features), *found.new.items.shape), np.float32)
        for index, values in enumerate(np.broadcast_to(values, items.shape) for values in features.values()):
            of_basket[index], of_new[index] = values[:, : basket.items.shape[1]], values[:, bought_count:]
        of_basket[len(features) :, :, :bought_count] = list(history.values())
        return {"next_basket": Described(basket, of_basket), "discover": Described(found.new, of_new)}

    def _of_matches(self, block: Block, items: np.ndarray, signals: Named) -> Named:
        """The signals cover the shelf alone, and are 0 for any other product."""
        places, price = self.products.place_on_shelf[items], self.products.price
        usual_price = (normalize(block.customers.matrix("baskets_60_days"), "l1") @ price)[:, None]
        on_shelf = {}
        for name, signal in signals.items():
            # Scaled by its typical size, which leaves arcsinh linear for weak matches only.
            typical = signal[:, ::8].std(axis=1, keepdims=True) + 1e-4
            on_shelf[name] = np.arcsinh(np.take_along_axis(signal, places, axis=1) / typical)
        on_shelf["regional_lift"] = self.regional_lift[block.markets[:, None], places]
        return {
            **{name: values * (places >= 0) for name, values in on_shelf.items()},
            "usual_price": usual_price,
            "price_gap": np.abs(price[items] - usual_price),
        }

    def _of_groups(self, customers: Customers, items: np.ndarray) -> Named:
        # Each habit, with the floor that keeps its logarithm finite.
        habits = {
            "baskets_24_trips": (customers.column("baskets_24_trips"), 0.1),
            "baskets_14_days": (customers.column("baskets_14_days"), 0.05),
            "tiny_baskets": (customers.column("tiny_baskets"), 0.02),
            "products_bought": (None, 1),
        }
        features: Named = {}
        for level, group_of in self.groups.items():
            if (count := group_of.max() + 1) == 1:  # the catalogue has no such groups
                features |= {f"{level}_{name}": np.zeros(1, np.float32) for name in (*habits, "sales")}
                continue
            # A cell is a customer and a group. A candidate with none gets -1, the spare total at the end.
            groups = group_of[items]
            of_lines, cells = pd.factorize(customers.rows * count + group_of[customers.products])
            wanted = np.arange(len(customers))[:, None] * count + groups
            of_items = pd.Index(cells).get_indexer(wanted.ravel()).reshape(items.shape)
            for name, (habit, floor) in habits.items():
                totals = np.bincount(of_lines, habit, len(cells) + 1).astype(np.float32)
                features[f"{level}_{name}"] = np.log(totals + floor)[of_items]
            features[f"{level}_sales"] = np.log1p(np.bincount(group_of, self.shop.column("sales_28_days")))[groups]
        return features

    def _of_history(self, customers: Customers, items: np.ndarray) -> Named:
        """Of the candidates that were bought before."""
        lines = entries_at(customers.matrix(np.arange(len(customers.products))), items)
        quantity = log_quantity(customers)
        spend = quantity + self.products.price[customers.products]
        usual_spend = np.bincount(customers.rows, spend) / np.diff(customers.starts)
        return {
            "was_bought": np.ones(items.shape),
            **timing(customers, lines, self.products.interval),
            "quantity": quantity[lines],
            "quantity_over_usual": quantity[lines] - self.products.usual_quantity[items],
            "spend_over_usual": spend[lines] - usual_spend[:, None],
        }


def timing(customers: Customers, lines: np.ndarray, usual_interval: np.ndarray) -> Named:
    """How often and how lately the items of these rows of the history were bought."""

    def own(name: str) -> np.ndarray:
        return customers.column(name)[lines]

    def share_of_customers(name: str) -> np.ndarray:
        return np.log1p(300 * own(name) / (customers.shoppers[name].to_numpy(np.float32)[rows] + 0.1))

    rows, baskets = customers.rows[lines], own("basket_count")
    interval = (own("days_since_first") - own("days_since_last") + usual_interval[customers.products[lines]]) / baskets
    overdue = np.log1p(own("days_since_last")) - np.log1p(interval)
    waits = ("trips_since_first", "trips_since_last", "days_since_first", "days_since_last")
    return {
        "times_bought": np.log(baskets),
        "share_of_trips": np.log(baskets / (own("trips_since_first") + 2)),
        **{name: np.log1p(own(name)) for name in waits},
        **{f"share_of_{name}": share_of_customers(name) for name in DECAYED_BASKETS},
        "own_interval": np.log1p(interval),
        "overdue": overdue,
        "off_cycle": np.abs(overdue),
    }


def of_looks(looks: Looks, items: np.ndarray) -> Named:
    return {name: np.sqrt(entries_at(matrix, items)) for name, matrix in vars(looks).items()}


def pace(customers: Customers) -> Named:
    counts = ("basket_count", "product_count", "mean_basket_size", "days_since_last")
    decayed = ("baskets_14_days", "baskets_60_days", "tiny_baskets")
    return {
        f"customer_{name}": np.log1p(customers.shoppers[name].to_numpy(np.float32))[:, None]
        for name in counts + decayed
    }
