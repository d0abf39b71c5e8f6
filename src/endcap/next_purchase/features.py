"""What the blend knows of each customer and candidate. Counts and times enter as logarithms."""

from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import normalize

from endcap.next_purchase.affinity import Affinity, GroupLift
from endcap.next_purchase.ranking import Ranking, entries_at
from endcap.next_purchase.rules import Block
from endcap.next_purchase.shop import Customers, membership
from endcap.next_purchase.signals import Likeness, StoreLift

NEW_IN_BASKET = 40  # the best new candidates, which compete with the bought ones for the next basket
GROUPINGS = (("category",), ("category", "subcategory"), ("category", "brand", "supplier"))


@dataclass(frozen=True)
class Described:
    candidates: Ranking
    features: np.ndarray  # features by customers by candidates


class Features:
    def __init__(self, affinity: Affinity) -> None:
        self.affinity, self.likeness = affinity, Likeness(affinity)
        shop = self.shop = affinity.shop
        self.place_on_shelf = np.full(len(shop.catalogue), -1)
        self.place_on_shelf[shop.shelf] = np.arange(len(shop.shelf))
        self.groups = [shop.groups(*columns) for columns in GROUPINGS]

        self.store_lift, self.subcategory_lift = StoreLift(shop), GroupLift(shop, self.groups[1])

        panel = shop.panel
        waited = self._total(panel.column("days_since_first") - panel.column("days_since_last"))
        repeats = self._total(panel.column("basket_count") - 1)
        self.interval = _shrunk(waited, repeats, strength=2)
        self.usual_quantity = _shrunk(self._total(_log_quantity(panel)), self._total(None), strength=1)
        price = shop.column("log_price")
        self.price = np.nan_to_num(price - (np.nanmedian(price) if np.isfinite(price).any() else 0))
        self.of_products = np.array(self._of_products(repeats), np.float32)

        sales = shop.products.sales[:, shop.shelf].toarray()
        expected = sales[0] * sales.sum(axis=1, keepdims=True) / (sales[0].sum() + 1e-9)
        self.regional_lift = np.log((sales + 2) / (expected + 2)).astype(np.float32)

    def describe(self, block: Block) -> dict[str, Described]:
        """The candidates of the next basket and of the discover list."""
        customers, found = block.customers, block.once(self.affinity.candidates)
        items = found.bought.beside(found.new).items
        signals = {"related": found.related} | self.likeness(customers)
        shared = [
            *self.of_products[:, items],
            *_of_customers(customers),
            *self._of_matches(block, items, list(signals.values())),
            *self._of_groups(customers, items),
            self.store_lift(customers, items),
            np.log(
                np.take_along_axis(self.subcategory_lift(customers), self.subcategory_lift.column_of[items], axis=1)
            ),
        ]
        own = self._of_history(customers, found.bought.items)

        width = found.bought.items.shape[1]
        basket = found.bought.beside(found.new.columns(0, NEW_IN_BASKET))
        of_basket = np.zeros((len(shared) + len(own), *basket.items.shape), np.float32)
        of_new = np.empty((len(shared), *found.new.items.shape), np.float32)
        for index, feature in enumerate(np.broadcast_to(feature, items.shape) for feature in shared):
            of_basket[index], of_new[index] = feature[:, : basket.items.shape[1]], feature[:, width:]
        of_basket[len(shared) :, :, :width] = own
        return {"next_basket": Described(basket, of_basket), "discover": Described(found.new, of_new)}

    def _total(self, values: np.ndarray | None) -> np.ndarray:
        """For each product, a sum over the panel's history."""
        return np.bincount(self.shop.panel.products, values, len(self.shop.catalogue)).astype(np.float32)

    def _of_products(self, repeats: np.ndarray) -> list[np.ndarray]:
        shop, panel = self.shop, self.shop.panel
        sales = {days: shop.column(f"sales_{days}_days") for days in (2, 7, 28, 90)}
        just_bought = 0.5 ** (panel.column("days_since_last") / 14)
        just_repeated = self._total(just_bought * (panel.column("basket_count") > 1))
        owners_trips = self._total(panel.shoppers["baskets_14_days"].to_numpy()[panel.rows])
        return [
            *(np.log(recent + 0.1) for recent in sales.values()),
            np.log(sales[7] + 0.5) - np.log(sales[90] / 6 + 0.5),
            np.log(shop.column("tiny_basket_sales") + 0.02),
            np.log(shop.column("tiny_basket_sales") + 0.02) - np.log(sales[90] + 0.4),
            0.5 ** (shop.column("days_on_sale") / 28),
            self.price,
            np.nan_to_num(shop.column("recent_log_price") - shop.column("log_price")).clip(-0.5, 0.5),
            np.log1p(self._total(None)),
            np.log(self._total(just_bought) + 0.3),
            np.log(self.affinity.new_buyers + 0.1),
            np.log(self._total(0.5 ** (panel.column("days_since_first") / 3)) + 0.1),
            np.log(np.nan_to_num(shop.products.repurchase_score) + 0.01),
            np.log(_shrunk(repeats, self._total(panel.column("trips_since_first")), strength=100) + 1e-4),
            np.log((just_repeated + 1) / (owners_trips * just_repeated.sum() / (owners_trips.sum() + 1e-9) + 1)),
            np.log1p(self.interval),
            self.place_on_shelf >= 0,
        ]

    def _of_matches(self, block: Block, items: np.ndarray, signals: list[np.ndarray]) -> list[np.ndarray]:
        places = self.place_on_shelf[items]
        usual_price = (normalize(block.customers.matrix("baskets_60_days"), "l1") @ self.price)[:, None]
        # Each signal is scaled by its typical size, which leaves arcsinh linear for weak matches only.
        scaled = [
            np.take_along_axis(signal, places, axis=1) / (signal[:, ::8].std(axis=1, keepdims=True) + 1e-4)
            for signal in signals
        ]
        on_shelf = [*map(np.arcsinh, scaled), self.regional_lift[block.markets[:, None], places]]
        return [
            *(feature * (places >= 0) for feature in on_shelf),
            usual_price,
            np.abs(self.price[items] - usual_price),
        ]

    def _of_groups(self, customers: Customers, items: np.ndarray) -> list[np.ndarray]:
        habits = [
            (customers.matrix("baskets_24_trips"), 0.1),
            (customers.matrix("baskets_14_days"), 0.05),
            (customers.matrix("tiny_baskets"), 0.02),
            (customers.matrix(np.ones(len(customers.products), np.float32)), 1),
        ]
        features = []
        for group_of in self.groups:
            if group_of.max() == 0:
                features += [np.zeros(1, np.float32)] * (len(habits) + 1)
                continue
            groups, members = group_of[items], membership(group_of, group_of.max() + 1)
            features += [np.log(entries_at(habit @ members, groups) + floor) for habit, floor in habits]
            features.append(np.log1p(self.shop.column("sales_28_days") @ members)[groups])
        return features

    def _of_history(self, customers: Customers, items: np.ndarray) -> list[np.ndarray]:
        """Of the candidates that were bought before. New ones have zeros here."""
        lines = entries_at(customers.matrix(np.arange(len(customers.products))), items)

        def own(name: str) -> np.ndarray:
            return customers.column(name)[lines]

        def share(name: str) -> np.ndarray:
            return np.log1p(300 * own(name) / (customers.shoppers[name].to_numpy(np.float32)[:, None] + 0.1))

        baskets, quantity = own("basket_count"), _log_quantity(customers)
        interval = (own("days_since_first") - own("days_since_last") + self.interval[items]) / baskets
        overdue = np.log1p(own("days_since_last")) - np.log1p(interval)
        spend = quantity + self.price[customers.products]
        usual_spend = np.bincount(customers.rows, spend) / np.diff(customers.starts)
        return [
            np.ones(items.shape),
            np.log(baskets),
            np.log(baskets / (own("trips_since_first") + 2)),
            *(np.log1p(own(f"{unit}_since_{end}")) for unit in ("trips", "days") for end in ("first", "last")),
            *map(
                share, ("baskets_2_trips", "baskets_7_trips", "baskets_24_trips", "baskets_14_days", "baskets_60_days")
            ),
            *map(share, ("small_baskets", "tiny_baskets")),
            np.log1p(interval),
            overdue,
            np.abs(overdue),
            quantity[lines],
            quantity[lines] - self.usual_quantity[items],
            spend[lines] - usual_spend[:, None],
        ]


def _of_customers(customers: Customers) -> list[np.ndarray]:
    counts = ("basket_count", "product_count", "mean_basket_size", "days_since_last")
    decayed = ("baskets_14_days", "baskets_60_days", "tiny_baskets")
    return [np.log1p(customers.shoppers[name].to_numpy(np.float32))[:, None] for name in counts + decayed]


def _log_quantity(customers: Customers) -> np.ndarray:
    return np.log(customers.column("quantity") / customers.column("basket_count") + 1e-3)


def _shrunk(totals: np.ndarray, counts: np.ndarray, strength: float) -> np.ndarray:
    """Each total over its count, pulled towards the overall ratio by `strength` further observations."""
    return (totals + strength * totals.sum() / max(counts.sum(), 1)) / (counts + strength)
