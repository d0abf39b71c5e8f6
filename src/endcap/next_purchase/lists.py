"""The live lists of every customer and visitor, and what is due, a block at a time."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from endcap.next_purchase import visitors
from endcap.next_purchase.backtest import FIRST_BASKET, Lessons, backtest
from endcap.next_purchase.counts import LIVE, Counts
from endcap.next_purchase.due_trials import DueModel
from endcap.next_purchase.holdings import Holdings, Needs
from endcap.next_purchase.metrics import MEASURES
from endcap.next_purchase.options import LISTS, Options
from endcap.next_purchase.periods import Period
from endcap.next_purchase.ranking import Ranking, Reason
from endcap.next_purchase.rules import Block
from endcap.next_purchase.shop import Customers, Shop
from endcap.parallel import in_parallel
from endcap.warehouse import bundle, to_table

REASONS = pa.array([reason.name.lower() for reason in Reason])
_LIST = dict.fromkeys(["retailer", "list_name", "model", "reason"], "string") | {"score": "float", "rank": "int32"}
_DUE = {"retailer": "string", "customer_key": "int32", "product_key": "int32", "probability": "float", "rank": "int32"}
PARTS = {
    "scores": pa.schema(
        dict.fromkeys(["retailer", "level", "list_name", "model"], "string")
        | {"cutoff_index": "int32", "is_in_use": "bool", "is_baseline": "bool", "customer_count": "int32"}
        | {name + end: "double" for name in MEASURES for end in ("", "_ci_low", "_ci_high")}
        | {"average_precision": "double", "expected_count": "double", "bought_count": "int64"}
    ),
    "products": pa.schema(_LIST | dict.fromkeys(["customer_key", "product_key", "times_bought"], "int32")),
    "categories": pa.schema(_LIST | {"customer_key": "int32", "category": "string", "times_bought": "int32"}),
    "visitors": pa.schema(_LIST | {"visitor_key": "int32", "product_key": "int32"}),
    "due_products": pa.schema(_DUE),
    "due_needs": pa.schema(_DUE | {"days_since_last": "float"}),
}
Parts = Iterator[tuple[str, pa.Table]]


def fit_and_list(counts: Counts, options: Options) -> pa.RecordBatchReader:
    """The rows wait on disk, so memory does not grow with the customers."""
    with threadpool_limits(1):  # the arrays are small, and the result must not depend on the number of cores
        return bundle((part for retailer in counts.retailers() for part in _parts(counts, retailer, options)), PARTS)


def _parts(counts: Counts, retailer: str, options: Options) -> Parts:
    lessons = backtest(counts, retailer, options)
    scores = {name: [row.get(name) for row in lessons.rows] for name in PARTS["scores"].names}
    yield "scores", to_table(scores | {"retailer": [retailer] * len(lessons.rows)}, PARTS["scores"])

    shop = counts.shop(retailer, LIVE)
    assert shop is not None
    if counts.has_visitors(retailer):
        model = lessons.in_use[FIRST_BASKET]
        for keys, looks in visitors.blocks(counts.looked_at(LIVE, "visitor_key", shop.catalogue), shop):
            ranking = visitors.first_basket(shop, looks, model, options.list_length)
            rows, items, columns = _places(ranking, retailer, "next_basket", model)
            yield (
                "visitors",
                _table("visitors", **columns, visitor_key=keys[rows], product_key=_product_keys(shop)[items]),
            )

    period = Period(shop, counts.bought_after(retailer, LIVE, shop.catalogue), options)
    needs = Needs(period.features)

    def of_block(customers: Customers) -> list[tuple[str, pa.Table]]:
        block = Block(shop, customers, options)
        return [
            *_lists(block, period, lessons, retailer),
            *_due(Holdings(needs, customers), shop, lessons.due, retailer),
        ]

    blocks = counts.live_blocks(retailer, shop)
    yield from of_block(next(blocks))  # alone, as it fits the models that the threads then share
    for parts in in_parallel(of_block, zip(blocks)):
        yield from parts


def _lists(block: Block, period: Period, lessons: Lessons, retailer: str) -> Parts:
    for model in sorted({lessons.in_use[name] for name in LISTS}):
        for (level, name), proposed in period.model(model, lessons.networks)(block).items():
            if lessons.in_use[name] != model:
                continue
            rules = block.rules[level]
            rows, items, columns = _places(
                rules.finish(name, proposed, block.options.list_length), retailer, name, model
            )
            columns |= {
                "customer_key": _customer_keys(block.customers)[rows],
                "times_bought": rules.times_bought(rows, items),
            }
            if level == "product":
                yield "products", _table("products", **columns, product_key=_product_keys(block.shop)[items])
            else:
                yield (
                    "categories",
                    _table("categories", **columns, category=pa.array(block.shop.category_names).take(items)),
                )


def _due(holdings: Holdings, shop: Shop, model: DueModel, retailer: str) -> Parts:
    """Each offerable product that was bought, and each need that has one. With no model, the most bought rank first."""
    own = holdings.by_product
    chances, is_offerable = model.chances(holdings, "product"), shop.products.is_offerable[own.products]
    merit = np.where(np.isnan(chances), own.column("baskets_60_days"), chances)

    def table(part: str, lines: np.ndarray, chances: np.ndarray, order: np.ndarray, **others: np.ndarray) -> pa.Table:
        rows = own.rows[lines]
        ranks = np.empty(len(rows), np.int32)
        ranks[np.lexsort((-order, rows))] = 1 + np.arange(len(rows)) - np.searchsorted(rows, rows)
        keys = {"customer_key": _customer_keys(own)[rows], "product_key": _product_keys(shop)[own.products[lines]]}
        return _table(
            part,
            **keys,
            **others,
            retailer=pa.repeat(retailer, len(rows)),
            probability=chances.astype(np.float32),
            rank=ranks,
        )

    lines = np.flatnonzero(is_offerable)
    yield "due_products", table("due_products", lines, chances[lines], merit[lines])
    if "need" in holdings.needs.levels:
        best = holdings.likeliest(np.where(is_offerable, merit, -1))
        kept = is_offerable[best] & holdings.needs.is_known[own.products[best]]
        # A need is at least as likely as any one of its products.
        of_needs = np.maximum(model.chances(holdings, "need"), chances[best])[kept]
        order, waited = (
            np.where(np.isnan(of_needs), merit[best][kept], of_needs),
            holdings.by_need.column("days_since_last"),
        )
        yield "due_needs", table("due_needs", best[kept], of_needs, order, days_since_last=waited[kept])


def _places(ranking: Ranking, retailer: str, list_name: str, model: str) -> tuple[np.ndarray, np.ndarray, dict]:
    """The row and item of each filled place, and the columns that all lists have."""
    rows, places = ranking.is_filled.nonzero()
    items, scores, reasons = (array[rows, places] for array in ranking.arrays())
    labels = {"retailer": retailer, "list_name": list_name, "model": model}
    columns = {"reason": REASONS.take(reasons), "score": scores.astype(np.float32), "rank": places + 1}
    return rows, items, columns | {name: pa.repeat(label, len(rows)) for name, label in labels.items()}


def _table(part: str, **columns: object) -> pa.Table:
    return to_table(columns, PARTS[part])


def _customer_keys(customers: Customers) -> np.ndarray:
    return customers.shoppers["customer_key"].to_numpy()


def _product_keys(shop: Shop) -> np.ndarray:
    return shop.catalogue["product_key"].to_numpy()
