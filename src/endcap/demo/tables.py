"""From the simulator's row numbers and seconds to endcap's input tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.random import Generator
from numpy.typing import ArrayLike

from endcap.demo import truth
from endcap.demo.choices import days_on_sale
from endcap.demo.clicks import CATEGORY_VIEW, EVENT_TYPES, NO_PRODUCT
from endcap.demo.people import GENDERS
from endcap.demo.till import RETAILER_OF_REGION, RETAILERS, STORE_IDS

_SEGMENT_OF_LIFESTYLE = ("families", "families", "food lovers", "food lovers", "on the go", "on the go")
_DESCRIPTIONS = ("product_id", "product_name", "category", "subcategory", "brand", "supplier")
_ATTRIBUTES = ("size", "flavour", "roast")


def transactions_table(lines: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame) -> pa.Table:
    person, product, quantity = (lines[column].to_numpy() for column in ("person", "product", "quantity"))
    receipt = lines["receipt"].to_numpy()
    region = people["region"].to_numpy(np.int8)[person]
    return pa.table(
        {
            "basket_id": _ids("R", np.arange(receipt.max(initial=0) + 1), digits=4).take(receipt),
            "product_id": _look_up(products["product_id"], product),
            "customer_id": _customer_ids(people).take(person),
            "purchased_at": _timestamps(lines["time"]),
            "quantity": quantity,
            "amount": (quantity * products["price"].to_numpy()[product]).round(2),
            "store_id": _look_up(STORE_IDS, lines["store"]),
            "channel": _look_up(("store", "online"), (lines["store"] < len(RETAILERS)).astype(np.int8)),
            "retailer": _look_up([RETAILERS[number] for number in RETAILER_OF_REGION], region),
            "region": _look_up([name for _, name in truth.REGION_CATEGORIES], region),
        }
    )


def products_table(products: pd.DataFrame, days: int) -> pa.Table:
    opens, closes = days_on_sale(products)
    return pa.table(
        {
            **{column: _text(products[column]) for column in _DESCRIPTIONS},
            "unit_cost": products["unit_cost"].to_numpy(),
            "is_available": (opens < days) & (days <= closes),
            "is_merchandise": (products["role"] != "bag").to_numpy(),
            **{column: _text(products[column]) for column in _ATTRIBUTES},
        }
    )


def customers_table(rng: Generator, people: pd.DataFrame) -> pa.Table:
    customers = people[people["is_customer"]]
    no_gender, no_age = rng.random((2, len(customers))) < truth.MISSING_DEMOGRAPHIC_SHARE
    return pa.table(
        {
            "customer_id": _customer_ids(customers),
            "gender": _look_up(GENDERS, customers["gender"], null=no_gender),
            "age": pa.array(customers["age"].to_numpy(), mask=no_age),
            "segment": _look_up(_SEGMENT_OF_LIFESTYLE, customers["lifestyle"]),
            "is_contactable": rng.random(len(customers)) >= truth.NOT_CONTACTABLE_SHARE,
        }
    )


def events_table(events: pd.DataFrame, people: pd.DataFrame, products: pd.DataFrame) -> pa.Table:
    product = events["product"].to_numpy()
    is_blank = product == NO_PRODUCT
    no_product = is_blank | (events["type"].to_numpy() == CATEGORY_VIEW)
    return pa.table(
        {
            "customer_id": _ids("V", np.arange(2 * len(people))).take(_visitors(events)),
            "occurred_at": _timestamps(events["time"]),
            "event_type": _look_up(EVENT_TYPES, events["type"]),
            "product_id": _look_up(products["product_id"], product, null=no_product),
            "brand": _look_up(products["brand"], product, null=no_product),
            "category": _look_up(products["category"], product, null=is_blank),
        }
    )


def identities_table(events: pd.DataFrame, people: pd.DataFrame) -> pa.Table:
    visitors = np.flatnonzero(np.bincount(_visitors(events)))
    linked = visitors[people["is_customer"].to_numpy()[visitors // 2]]
    return pa.table({"visitor_id": _ids("V", linked), "customer_id": _ids("C", linked // 2)})


def campaigns_table(people: pd.DataFrame, is_contacted: np.ndarray) -> pa.Table:
    customers = people[people["is_customer"]]
    sent_at = np.full(len(customers), np.datetime64(truth.CAMPAIGN_SENT_ON, "us"))
    return pa.table(
        {
            "campaign": pa.repeat(truth.CAMPAIGN, len(customers)),
            "customer_id": _customer_ids(customers),
            "arm": _look_up(("holdout", "contact"), is_contacted[customers.index].astype(np.int8)),
            "sent_at": sent_at,
            "ends_at": sent_at + np.timedelta64(truth.CAMPAIGN_DAYS, "D"),
        }
    )


def _visitors(events: pd.DataFrame) -> np.ndarray:
    """Person p browses as visitor 2p, and on a second device as 2p + 1."""
    return (2 * events["person"] + events["device"]).to_numpy()


def _customer_ids(people: pd.DataFrame) -> pa.Array:
    return pc.if_else(people["is_customer"].to_numpy(), _ids("C", people.index.to_numpy()), None)


def _ids(prefix: str, numbers: np.ndarray, digits: int = 6) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pc.utf8_lpad(pa.array(numbers + 1).cast(pa.string()), digits, "0"), "")


def _text(values: Sequence[str] | pd.Series) -> pa.Array:
    return pa.array(list(values), pa.string(), from_pandas=True)


def _look_up(labels: Sequence[str] | pd.Series, indices: ArrayLike, null: np.ndarray | None = None) -> pa.Array:
    return _text(labels).take(pa.array(np.asarray(indices), mask=null))


def _timestamps(seconds: pd.Series) -> pa.Array:
    return pa.array(np.datetime64(truth.FIRST_DAY, "us") + seconds.to_numpy().astype("timedelta64[s]"))
