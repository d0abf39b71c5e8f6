"""From the warehouse's relations to the library's objects, and from fitted scorers to the tables that serve them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from scipy import sparse

from endcap.upsell import links
from endcap.upsell.blend import TERM_NAMES, Blend, choose_blend
from endcap.upsell.matrices import scaled
from endcap.upsell.shop import CHOICE_PERIOD, Shop
from endcap.upsell.shoppers import fit_shoppers
from endcap.upsell.signals import PRODUCT_FACTS, SIGNALS, Options, fit_signals
from endcap.warehouse import to_table

CHOICE_CARTS, CHOICE_REPEATS = 3000, 3
BLEND_SCHEMA = pa.schema(
    {"kind": pa.string(), "position": pa.int32(), "term": pa.string(), "value": pa.float64(), "cart_count": pa.int32()}
)


def read_options(settings: Mapping[str, Any]) -> Options:
    return Options(settings["upsell_half_life_days"], settings["upsell_neighbours"], settings["upsell_use_shoppers"])


def read_shop(
    products: DuckDBPyRelation, baskets: DuckDBPyRelation, lines: DuckDBPyRelation, shelves: DuckDBPyRelation
) -> Shop:
    # A name that is only the id says nothing about what the product is like.
    traits = "nullif(product_name, product_id) as product_name, category, subcategory, brand, supplier"
    facts = "basket_key, coalesce(customer_key, 0) as customer_key, period, age_days"
    return Shop(
        products.order("product_key").select(traits).df().astype("string"),
        baskets.filter("set_aside_reason is null").order("basket_key").select(facts).df(),
        lines.df(),
        shelves.df(),
    )


def read_blend(relation: DuckDBPyRelation) -> Blend:
    rows = relation.order("position").df()
    scales, weights = (rows.value[rows.kind == kind].to_numpy() for kind in ("scale", "weight"))
    return Blend(scales, weights, int(rows.cart_count.max()))


def blend_table(shop: Shop, options: Options) -> pa.Table:
    """The blend that best completes the choice period's baskets from what came before them."""
    carts = shop.carts(CHOICE_PERIOD, CHOICE_CARTS, CHOICE_REPEATS)
    blend = choose_blend(fit_signals(shop.history(CHOICE_PERIOD + 1), carts.products, options), carts)
    terms = [*SIGNALS, *TERM_NAMES]
    columns = {
        "kind": ["scale"] * len(SIGNALS) + ["weight"] * len(TERM_NAMES),
        "position": np.arange(len(terms)) + 1,
        "term": terms,
        "value": np.r_[blend.scales, blend.weights],
        "cart_count": [blend.cart_count] * len(terms),
    }
    return to_table(columns, BLEND_SCHEMA)


def links_table(shop: Shop, blend: Blend, options: Options, scorer: str) -> pa.Table:
    """A row for each product, with what it adds to a cart's evidence. The blend's signals come ready scaled."""
    history = shop.history(0)
    size = len(shop.products)
    sources = np.ones(size, bool)
    weights = evidence = sparse.csr_array((size, size), dtype=np.float32)
    dilution, facts = np.zeros(0, np.float32), np.zeros((len(PRODUCT_FACTS), size), np.float32)
    if scorer == "weighted_sum":
        weights = links.weighted_sum(history, sources, options.neighbours)
    elif scorer == "blend":
        signals = fit_signals(history, sources, options)
        weights = scaled(signals.links, columns=np.repeat(1 / blend.scales[:-1], size))
        evidence, dilution, facts = signals.shoppers.evidence, signals.shoppers.dilution, signals.product_facts

    signal, product = np.divmod(weights.indices, max(size, 1))
    return pa.table(
        {
            "product_key": np.arange(1, size + 1, dtype=np.int32),
            "recent_share": history.recent_share,
            "best_seller_rank": history.best_seller_ranks.astype(np.int32),
            "sales_level": facts[PRODUCT_FACTS.index("sales_level")],
            "base_utility": blend.weights[-len(PRODUCT_FACTS) :] @ facts,
            "links": _lists(weights, product_key=_keys(product), signal=_keys(signal), weight=weights.data),
            "tastes": _lists(
                evidence,
                shopper_key=_keys(evidence.indices),
                evidence=evidence.data,
                dilution=dilution[evidence.indices],
            ),
        }
    )


def shoppers_table(shop: Shop, blend: Blend, options: Options, scorer: str) -> pa.Table:
    """A row for each shopper that the links table can point at, with their favourites, ready scaled."""
    history = shop.history(0)
    is_on = options.use_shoppers and scorer == "blend"
    favourites = fit_shoppers(history, options.basket_weights(history), options.neighbours, is_on).favourites
    weights = (favourites.data / blend.scales[-1]).astype(np.float32)
    return pa.table(
        {
            "shopper_key": _keys(np.arange(favourites.shape[0])),
            "favourites": _lists(favourites, product_key=_keys(favourites.indices), weight=weights),
        }
    )


def _keys(positions: np.ndarray) -> np.ndarray:
    return (positions + 1).astype(np.int32)


def _lists(matrix: sparse.csr_array, **fields: np.ndarray) -> pa.Array:
    """A list of structs for each row of the matrix, from arrays in the order of its entries."""
    entries = pa.StructArray.from_arrays(list(fields.values()), names=list(fields))
    return pa.LargeListArray.from_arrays(matrix.indptr.astype(np.int64), entries)
