"""Runs the parts of the simulator in order."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.random import Generator

from endcap.demo import campaign, tables, tastes, till, truth
from endcap.demo.browsing import buy_after_browsing
from endcap.demo.catalogue import make_catalogue
from endcap.demo.choices import choose_in_category
from endcap.demo.clicks import make_clicks
from endcap.demo.draws import DAY, day_number
from endcap.demo.people import make_people
from endcap.demo.teas import choose_tea
from endcap.demo.trips import make_trips


@dataclass(frozen=True)
class Shop:
    """endcap's inputs. Times are naive and local."""

    transactions: pa.Table
    products: pa.Table
    customers: pa.Table
    events: pa.Table
    identities: pa.Table
    campaigns: pa.Table


def simulate(scale: float = 1.0, seed: int = 0, days: int = truth.DAYS) -> Shop:
    """Simulate `days` of trade with 5,000 x `scale` customers. The same arguments give the same tables."""
    if not (math.isfinite(scale) and scale * truth.CUSTOMERS >= 1):
        raise ValueError(f"scale must be finite and at least {1 / truth.CUSTOMERS} (one customer), not {scale}")
    if not isinstance(days, int | np.integer) or days < 1:
        raise ValueError(f"days must be a whole number from 1, not {days}")

    rng = np.random.default_rng(seed)
    products = make_catalogue(scale)
    people = make_people(rng, round(scale * truth.CUSTOMERS))
    is_contacted = campaign.draw_arms(rng, people)
    # Run on past the end, so that the last days hold the research for orders still to come.
    lines, events = _trade(rng, people, is_contacted, products, days + truth.RESEARCH_LEAD_DAYS)
    lines, events = _in_time_order(lines, days), _in_time_order(events, days)
    return Shop(
        transactions=tables.transactions_table(lines, people, products),
        products=tables.products_table(products, days),
        customers=tables.customers_table(rng, people),
        events=tables.events_table(events, people, products),
        identities=tables.identities_table(events, people),
        campaigns=tables.campaigns_table(people, is_contacted),
    )


def _trade(
    rng: Generator, people: pd.DataFrame, is_contacted: np.ndarray, products: pd.DataFrame, days: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Lines and events. Online orders leave clicks, and clicks lead to more purchases in the stores."""
    trips, staples = make_trips(rng, people, products, days)
    picks = [
        staples,
        tastes.add_complements(rng, tastes.pick_everyday(rng, trips, people, products), products),
        tastes.pick_durables(rng, trips, products),
        *(choose_in_category(rng, trips, people, products, category) for category in truth.CHOICE_ORDER),
        choose_tea(rng, trips, people, products),
    ]
    lines = till.to_lines(rng, pd.concat(picks), trips, products)
    is_online = lines.pop("is_online")

    orders = till.ring_up(rng, lines[is_online], people, online=True)
    events = make_clicks(rng, orders, people, products, days)
    browsed = buy_after_browsing(rng, events, trips, people, products, days)
    tempted = campaign.take_up(rng, is_contacted, products)
    in_store = till.add_untidy_lines(rng, pd.concat([lines[~is_online], browsed, tempted], ignore_index=True), products)
    return pd.concat([orders, till.ring_up(rng, in_store, people, online=False)], ignore_index=True), events


def _in_time_order(rows: pd.DataFrame, days: int) -> pd.DataFrame:
    """Those within the span, less what the lapsed would have done."""
    turn, place = np.divmod(rows["person"].to_numpy(np.int64) + 1, truth.LAPSES_EVERY)
    last_day = day_number(truth.LAPSES_FROM) + 7 * (turn % truth.LAPSE_WEEKS)
    has_lapsed = (place == 0) & (rows["time"] >= last_day * DAY)
    return rows[(rows["time"] < days * DAY) & ~has_lapsed].sort_values("time", kind="stable", ignore_index=True)
