"""The web log: idle browsing, research that may lead to an order, and the orders themselves."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from endcap.demo import truth
from endcap.demo.choices import days_on_sale
from endcap.demo.draws import DAY, owners, pick, place_in_run, times_on

EVENT_TYPES = ("view", "category_view", "other", "cart", "checkout", "purchase")
VIEW, CATEGORY_VIEW, OTHER, CART, CHECKOUT, PURCHASE = range(len(EVENT_TYPES))
NO_PRODUCT = -1
_IDLE_VISITS_PER_DAY = 0.03
_IDLE_EVENTS_PER_VISIT = 2.6
_IDLE_TYPE_WEIGHTS = (0.76, 0.15, 0.08, 0.01)
_BROWSE_BRAND_VIEW_SHARE = 0.3
_BURST_VIEWS = 4  # on average, besides the products that the visitor came for
_PACE = 25  # seconds between events


def make_clicks(
    rng: Generator, orders: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame, days: int
) -> pd.DataFrame:
    """Events as (person, time, type, product, device). `orders` holds the online lines, rung up."""
    interest = _interest(products)
    order, _ = pd.factorize(orders["time"] * len(people) + orders["person"])
    placed = orders.loc[~pd.Series(order).duplicated().to_numpy(), ["person", "time"]]
    items = pd.DataFrame({"visit": order, "product": orders["product"].to_numpy()})

    events = pd.concat(
        [
            _idle_visits(rng, people, interest, days),
            _research_before(rng, placed, items, interest),
            _abandoned_research(rng, placed, interest, days),
            _order_visits(rng, placed, items),
        ],
        ignore_index=True,
    )
    opens, closes = days_on_sale(products)
    day, product = events["time"].to_numpy() // DAY, events["product"].to_numpy()
    is_listed = (product == NO_PRODUCT) | ((day >= opens[product]) & (day < closes[product]))
    events = events[(day >= 0) & is_listed]
    return events.assign(device=events["device"] & people["has_second_device"].to_numpy()[events["person"]])


def _interest(products: pd.DataFrame) -> np.ndarray:
    """Each product's share of the views that have no purpose."""
    is_browse = (products["role"] == "browse").to_numpy()
    others = np.where(is_browse | products["role"].isin(["bag", "hamper"]), 0, products["appeal"])
    share = _BROWSE_BRAND_VIEW_SHARE
    return share * is_browse / is_browse.sum() + (1 - share) * others / others.sum()


def _idle_visits(rng: Generator, people: pd.DataFrame, interest: np.ndarray, days: int) -> pd.DataFrame:
    person = owners(rng.poisson(people["site_activity"] * _IDLE_VISITS_PER_DAY * days))
    visits = pd.DataFrame({"person": person, "time": times_on(rng, rng.integers(days, size=len(person)))})
    visit = owners(rng.geometric(1 / _IDLE_EVENTS_PER_VISIT, len(visits)))
    kind = pick(rng, _IDLE_TYPE_WEIGHTS, len(visit))
    product = np.where(kind == OTHER, NO_PRODUCT, pick(rng, interest, len(visit)))
    return _lay_out(rng, visits, [pd.DataFrame({"visit": visit, "product": product, "type": kind})])


def _research_before(rng: Generator, placed: pd.DataFrame, items: pd.DataFrame, interest: np.ndarray) -> pd.DataFrame:
    lead = rng.integers(1, truth.RESEARCH_LEAD_DAYS + 1, len(placed))
    visits = placed.assign(time=times_on(rng, placed["time"].to_numpy() // DAY - lead))
    is_researched = rng.random(len(placed)) < truth.RESEARCHED_ORDER_SHARE
    wanted = items[is_researched[items["visit"]]].groupby("visit").head(2)
    return _research(rng, visits, wanted, interest, "ordered")


def _abandoned_research(rng: Generator, placed: pd.DataFrame, interest: np.ndarray, days: int) -> pd.DataFrame:
    person = rng.choice(placed["person"].to_numpy(), round(len(placed) * truth.ABANDONED_RESEARCH_PER_ORDER))
    visits = pd.DataFrame({"person": person, "time": times_on(rng, rng.integers(days, size=len(person)))})
    visit = owners(rng.integers(1, 3, len(visits)))
    wanted = pd.DataFrame({"visit": visit, "product": pick(rng, interest, len(visit))})
    return _research(rng, visits, wanted, interest, "abandoned")


def _research(
    rng: Generator, visits: pd.DataFrame, wanted: pd.DataFrame, interest: np.ndarray, outcome: str
) -> pd.DataFrame:
    """A burst of views that ends on the wanted products, then perhaps a cart, then perhaps a checkout."""
    used = wanted["visit"].unique()
    visit = used.repeat(rng.poisson(_BURST_VIEWS, len(used)))
    burst = pd.DataFrame({"visit": visit, "product": pick(rng, interest, len(visit))})
    carted = wanted[(rng.random(len(visits)) < truth.RESEARCH_CART_RATE[outcome])[wanted["visit"]]]
    checked_out = carted[(rng.random(len(visits)) < truth.RESEARCH_CHECKOUT_RATE[outcome])[carted["visit"]]]
    steps = [burst.assign(type=VIEW), wanted.assign(type=VIEW), carted.assign(type=CART), _checkouts(checked_out)]
    return _lay_out(rng, visits, steps)


def _order_visits(rng: Generator, placed: pd.DataFrame, items: pd.DataFrame) -> pd.DataFrame:
    """A cart event for each line and a checkout, then a purchase event for each line at the order's own time."""
    steps = [items.assign(type=CART), _checkouts(items), items.assign(type=PURCHASE)]
    order_time = placed["time"].to_numpy()
    start = order_time - (np.bincount(items["visit"], minlength=len(placed)) + 1) * _PACE
    return _lay_out(rng, placed.assign(time=start), steps, ends=order_time)


def _checkouts(items: pd.DataFrame) -> pd.DataFrame:
    return items.drop_duplicates("visit").assign(product=NO_PRODUCT, type=CHECKOUT)


def _lay_out(
    rng: Generator, visits: pd.DataFrame, steps: list[pd.DataFrame], ends: np.ndarray | None = None
) -> pd.DataFrame:
    """Space out each visit's steps (visit, product, type) in the order given, on one device, and none after its end."""
    events = pd.concat(steps).sort_values("visit", kind="stable")
    visit = events["visit"].to_numpy()
    time = visits["time"].to_numpy()[visit] + place_in_run(visit) * _PACE + rng.integers(_PACE, size=len(visit))
    return pd.DataFrame(
        {
            "person": visits["person"].to_numpy()[visit],
            "time": time if ends is None else np.minimum(time, ends[visit]),
            "type": events["type"].to_numpy(np.int8),
            "product": events["product"].to_numpy(np.int32),
            "device": (rng.random(len(visits)) < 0.5)[visit],
        }
    )
