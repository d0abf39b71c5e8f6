"""The products. A product's row number is its index throughout the simulator."""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from endcap.demo import assortment, truth

Row = dict[str, Any]


def make_catalogue(scale: float) -> pd.DataFrame:
    """List the products, with the mechanism that sells each (`role`). Those of scale 1 come first at any scale."""
    ranges = math.ceil(scale)
    first, *others = (_everyday(number, math.ceil(math.sqrt(ranges))) for number in range(ranges))
    bag = {"product_name": truth.CARRIER_BAG, "category": "Bags", "price": 0.1, "role": "bag"}
    hamper = {
        "product_name": truth.CAMPAIGN_PRODUCT,
        "category": "Gifts",
        "price": truth.CAMPAIGN_PRICE,
        "role": "hamper",
    }
    products = pd.DataFrame([bag, *_specials(), *_tree_items(), *first, *_teas(), hamper, *itertools.chain(*others)])

    brand_number = pd.factorize(products["brand"])[0]
    usual_supplier = pd.Series(np.take(assortment.SUPPLIERS, brand_number, mode="wrap"))
    products["supplier"] = products["category"].map(assortment.TREE_SUPPLIERS).fillna(usual_supplier)
    products["product_id"] = [f"P{number:04d}" for number in range(1, len(products) + 1)]
    products["price"] = products["price"].round(2)

    # Fixed seeds: the catalogue is the same whoever shops in it.
    cost_share = np.random.default_rng(1).uniform(0.55, 0.8, len(products))
    products["unit_cost"] = (products["price"] * cost_share).round(2)
    products["appeal"] = np.random.default_rng(2).lognormal(0, 0.7, len(products))
    products.loc[find(products, (first for first, _ in truth.COMPLEMENTS)), "appeal"] = 2.0
    products.loc[find(products, (second for _, second in truth.COMPLEMENTS)), "appeal"] = 0.5
    return products


def find(products: pd.DataFrame, names: Iterable[str]) -> np.ndarray:
    """The row numbers of the named products."""
    index = pd.Index(products["product_name"])
    return np.array([index.get_loc(name) for name in names], dtype=np.int32)


def _specials() -> Iterator[Row]:
    for brand, category, subcategory, prices in assortment.SPECIALS:
        for item, price in prices.items():
            row = _row(brand, item, category, subcategory, price)
            if brand in truth.BROWSE_ODDS_RATIOS:
                yield row | {"role": "browse"}
            else:
                yield row | {"role": "durable" if row["product_name"] in truth.DURABLES else "cycle"}


def _tree_items() -> Iterator[Row]:
    for category, attributes in assortment.TREE_ATTRIBUTES.items():
        for values in itertools.product(*attributes.values()):
            brand, variety, size = values
            price = assortment.SIZE_PRICES[size] * (1 + 0.1 * attributes["brand"].index(brand))
            row = _row(brand, f"{variety} {category} {size}", category, category, price)
            yield row | dict(zip(attributes, values, strict=True)) | {"role": "tree"}


def _teas() -> Iterator[Row]:
    for name in truth.TEA_APPEAL:
        brand, item = name.split(" ", 1)
        yield _row(brand, item, "Tea", "Tea", assortment.TEA_PRICE) | {"role": "tea"}


def _everyday(number: int, ranges_per_category: int) -> Iterator[Row]:
    """One range of everyday products. Later ranges have numbered brands, and fill numbered categories."""
    for family, (brands, subcategories) in assortment.EVERYDAY.items():
        category = _numbered(family, number // ranges_per_category)
        for subcategory, prices in subcategories.items():
            for item, price in prices.items():
                for brand, factor in zip(brands, assortment.BRAND_PRICE_FACTORS, strict=True):
                    row = _row(_numbered(brand, number), item, category, subcategory, price * factor)
                    yield row | {"role": "everyday", "family": family}


def _numbered(name: str, number: int) -> str:
    return f"{name} {number + 1}" if number else name


def _row(brand: str, item: str, category: str, subcategory: str, price: float) -> Row:
    name = f"{brand} {item}"
    return {"product_name": name, "category": category, "subcategory": subcategory, "brand": brand, "price": price}
