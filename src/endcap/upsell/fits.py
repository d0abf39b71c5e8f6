"""Fits each scorer into the tables that serve it: once on all periods, and once for each trial on earlier ones.

Scoring is SQL's work, in macros/upsell, so the trials evaluate exactly what is served.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from endcap.upsell import links
from endcap.upsell.blend import TERM_NAMES, Blend, choose_blend
from endcap.upsell.complements import complements, needs_of
from endcap.upsell.matrices import scaled
from endcap.upsell.shop import CHOICE_PERIOD, TEST_PERIOD, Carts, History, Shop
from endcap.upsell.signals import PRODUCT_FACTS, SIGNALS, Options, fit_signals
from endcap.warehouse import bundle

SCORERS = ("blend", "weighted_sum", "expert_rules", "best_sellers")
STALE_PERIODS = (2, 8)  # four and sixteen weeks: the paper compares data one month and four months old
CHOICE_CARTS, CHOICE_REPEATS = 3000, 3

_KEY, _WEIGHT = pa.int32(), pa.float32()
_FIT = {"scorer": pa.string(), "stale_periods": pa.int32()}  # stale_periods is null for the live fit
PARTS = {
    "choices": pa.schema(
        {
            "position": pa.int32(),
            "kind": pa.string(),
            "term": pa.string(),
            "value": pa.float64(),
            "cart_count": pa.int32(),
        }
    ),
    "blend": pa.schema({"utility": pa.string()}),
    "carts": pa.schema({"cart_id": _KEY, "hidden_key": _KEY, "product_keys": pa.list_(_KEY)}),
    "complements": pa.schema(
        {"is_live": pa.bool_(), "product_key": _KEY, "need_key": _KEY, "complements": pa.list_(_KEY)}
    ),
    "products": pa.schema(
        _FIT
        | {
            "product_key": _KEY,
            "is_offerable": pa.bool_(),
            "recent_share": pa.float64(),
            "best_seller_rank": pa.int32(),
            "sales_level": pa.float32(),
            "base_utility": pa.float64(),
            "links": pa.list_(pa.struct({"product_key": _KEY, "signal": pa.int32(), "weight": _WEIGHT})),
            "tastes": pa.list_(pa.struct({"shopper_key": _KEY, "evidence": _WEIGHT, "dilution": _WEIGHT})),
        }
    ),
    "shoppers": pa.schema(
        _FIT | {"shopper_key": _KEY, "favourites": pa.list_(pa.struct({"product_key": _KEY, "weight": _WEIGHT}))}
    ),
}

Parts = Iterator[tuple[str, pa.Table]]


def fit_scorers(shop: Shop, settings: Mapping[str, Any]) -> pa.RecordBatchReader:
    options = Options(settings["upsell_half_life_days"], settings["upsell_neighbours"], settings["upsell_use_shoppers"])
    stale_periods = STALE_PERIODS if settings["score_variants"] and shop.baskets.age_days.nunique() > 1 else ()
    return bundle(_parts(shop, options, settings["upsell_scorer"], settings["upsell_test_carts"], stale_periods), PARTS)


def fit_blend(shop: Shop, options: Options) -> Blend:
    """The blend that best completes the choice period's baskets from what came before them."""
    carts = shop.carts(CHOICE_PERIOD, CHOICE_CARTS, CHOICE_REPEATS)
    return choose_blend(fit_signals(shop.history(CHOICE_PERIOD + 1), carts.products, options), carts)


def _parts(shop: Shop, options: Options, in_use: str, cart_limit: int, stale_periods: tuple[int, ...]) -> Parts:
    blend = fit_blend(shop, options)
    yield "choices", _choices(blend)
    yield "blend", pa.table({"utility": [blend.utility_sql()]})
    needs, today, everything = needs_of(shop.products), shop.history(0), np.ones(len(shop.products), bool)
    yield from _fit(in_use, None, today, everything, blend, options)
    yield "complements", _complements(True, today, everything, needs)

    carts = shop.carts(TEST_PERIOD, cart_limit)
    yield "carts", _carts(carts)
    for stale in (0, *stale_periods):
        history = shop.history(TEST_PERIOD + 1 + stale, shelf_period=TEST_PERIOD + 1)
        if len(carts.hidden) and len(history.sizes):
            for scorer in [in_use] if stale else SCORERS:
                yield from _fit(scorer, stale, history, carts.products, blend, options)
            if not stale:
                yield "complements", _complements(False, history, carts.products, needs)


def _complements(is_live: bool, history: History, sources: np.ndarray, needs: np.ndarray) -> pa.Table:
    found = complements(history, sources, needs).sorted_indices()
    return pa.table(
        {
            "is_live": pa.repeat(is_live, len(needs)),
            "product_key": _keys(np.arange(len(needs))),
            "need_key": needs,
            "complements": pa.ListArray.from_arrays(found.indptr, _keys(found.indices)),
        }
    )


def _fit(
    scorer: str, stale: int | None, history: History, sources: np.ndarray, blend: Blend, options: Options
) -> Parts:
    """What each product in `sources` adds to a cart's evidence. The blend's signals come ready scaled."""
    size = len(sources)
    weights = evidence = sparse.csr_array((size, size), dtype=np.float32)
    dilution, facts = np.zeros(0, np.float32), np.zeros((len(PRODUCT_FACTS), size), np.float32)
    if scorer == "weighted_sum":
        weights = links.weighted_sum(history, sources, options.neighbours)
    elif scorer == "blend":
        signals = fit_signals(history, sources, options)
        weights = scaled(signals.links, columns=np.repeat(1 / blend.scales[:-1], size))
        evidence, dilution = scaled(signals.shoppers.evidence, rows=sources), signals.shoppers.dilution
        facts, favourites = signals.product_facts, signals.shoppers.favourites
        shoppers = {
            "shopper_key": _keys(np.arange(favourites.shape[0])),
            "favourites": _lists(
                favourites, product_key=_keys(favourites.indices), weight=favourites.data / blend.scales[-1]
            ),
        }
        yield "shoppers", _labelled(scorer, stale, shoppers)

    signal, product = np.divmod(weights.indices, max(size, 1))
    products = {
        "product_key": _keys(np.arange(size)),
        "is_offerable": history.is_offerable,
        "recent_share": history.recent_share,
        "best_seller_rank": history.best_seller_ranks,
        "sales_level": facts[PRODUCT_FACTS.index("sales_level")],
        "base_utility": blend.weights[-len(PRODUCT_FACTS) :] @ facts,
        "links": _lists(weights, product_key=_keys(product), signal=_keys(signal), weight=weights.data),
        "tastes": _lists(
            evidence, shopper_key=_keys(evidence.indices), evidence=evidence.data, dilution=dilution[evidence.indices]
        ),
    }
    yield "products", _labelled(scorer, stale, products).filter(sources | history.is_offerable)


def _choices(blend: Blend) -> pa.Table:
    terms = [*SIGNALS, *TERM_NAMES]
    return pa.table(
        {
            "position": _keys(np.arange(len(terms))),
            "kind": ["scale"] * len(SIGNALS) + ["weight"] * len(TERM_NAMES),
            "term": terms,
            "value": np.r_[blend.scales, blend.weights],
            "cart_count": [blend.cart_count] * len(terms),
        }
    )


def _carts(carts: Carts) -> pa.Table:
    contents = pa.ListArray.from_arrays(carts.contents.indptr, _keys(carts.contents.indices))
    return pa.table(
        {"cart_id": _keys(np.arange(len(contents))), "hidden_key": _keys(carts.hidden), "product_keys": contents}
    )


def _labelled(scorer: str, stale: int | None, columns: dict[str, Any]) -> pa.Table:
    count = len(next(iter(columns.values())))
    return pa.table({"scorer": pa.repeat(scorer, count), "stale_periods": pa.repeat(stale, count), **columns})


def _keys(positions: np.ndarray) -> np.ndarray:
    return (positions + 1).astype(np.int32)


def _lists(matrix: sparse.csr_array, **fields: np.ndarray) -> pa.Array:
    """A list of structs for each row of the matrix, from arrays in the order of its entries."""
    return pa.ListArray.from_arrays(matrix.indptr, pa.StructArray.from_arrays(list(fields.values()), list(fields)))
