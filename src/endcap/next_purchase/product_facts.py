"""What the blend knows of each product, whoever the customer. Counts and times enter as logarithms."""

import numpy as np

from endcap.next_purchase.affinity import Affinity
from endcap.next_purchase.shop import Customers


class ProductFacts:
    """Each attribute has a value for every product of the catalogue."""

    def __init__(self, affinity: Affinity) -> None:
        self.affinity, self.shop, self.panel = affinity, affinity.shop, affinity.shop.panel
        self.place_on_shelf = np.full(len(self.shop.catalogue), -1)
        self.place_on_shelf[self.shop.shelf] = np.arange(len(self.shop.shelf))

        self.buyers = self._total(None)
        self.repeats = self._total(self.panel.column("basket_count") - 1)
        days_waited = self._total(self.panel.column("days_since_first") - self.panel.column("days_since_last"))
        self.interval = _shrunk(days_waited, self.repeats, strength=2)
        self.usual_quantity = _shrunk(self._total(log_quantity(self.panel)), self.buyers, strength=1)
        price = self.shop.column("log_price")
        self.price = np.nan_to_num(price - (np.nanmedian(price) if np.isfinite(price).any() else 0))

    def features(self) -> dict[str, np.ndarray]:
        shop, panel = self.shop, self.panel
        sales = {days: shop.column(f"sales_{days}_days") for days in (2, 7, 28, 90)}
        tiny_basket_sales = np.log(shop.column("tiny_basket_sales") + 0.02)
        just_bought = 0.5 ** (panel.column("days_since_last") / 14)
        just_repeated = self._total(just_bought * (panel.column("basket_count") > 1))
        owners_trips = self._total(panel.shoppers["baskets_14_days"].to_numpy()[panel.rows])
        expected_repeats = owners_trips * just_repeated.sum() / (owners_trips.sum() + 1e-9)
        chances_to_repeat = self._total(panel.column("trips_since_first"))
        return {
            **{f"sales_{days}_days": np.log(recent + 0.1) for days, recent in sales.items()},
            "sales_trend": np.log(sales[7] + 0.5) - np.log(sales[90] / 6 + 0.5),
            "tiny_basket_sales": tiny_basket_sales,
            "tiny_basket_share": tiny_basket_sales - np.log(sales[90] + 0.4),
            "newness": 0.5 ** (shop.column("days_on_sale") / 28),
            "price": self.price,
            "price_change": np.nan_to_num(shop.column("recent_log_price") - shop.column("log_price")).clip(-0.5, 0.5),
            "buyers": np.log1p(self.buyers),
            "recent_buyers": np.log(self._total(just_bought) + 0.3),
            "new_buyers_14_days": np.log(self.affinity.new_buyers + 0.1),
            "new_buyers_3_days": np.log(self._total(0.5 ** (panel.column("days_since_first") / 3)) + 0.1),
            "repurchase_score": np.log(np.nan_to_num(shop.products.repurchase_score) + 0.01),
            "repeats_a_trip": np.log(_shrunk(self.repeats, chances_to_repeat, strength=100) + 1e-4),
            "recent_repeat_lift": np.log((just_repeated + 1) / (expected_repeats + 1)),
            "usual_interval": np.log1p(self.interval),
            "is_on_shelf": self.place_on_shelf >= 0,
        }

    def _total(self, values: np.ndarray | None) -> np.ndarray:
        """For each product, a sum over the panel's history."""
        return np.bincount(self.panel.products, values, len(self.shop.catalogue)).astype(np.float32)


def log_quantity(customers: Customers) -> np.ndarray:
    """Of the units in a usual purchase, for each row of the history."""
    return np.log(customers.column("quantity") / customers.column("basket_count") + 1e-3)


def _shrunk(totals: np.ndarray, counts: np.ndarray, strength: float) -> np.ndarray:
    """Each total over its count, pulled towards the overall ratio by `strength` further observations."""
    return (totals + strength * totals.sum() / max(counts.sum(), 1)) / (counts + strength)
