"""The live lists of every customer, a block at a time."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation
from threadpoolctl import threadpool_limits

from endcap.next_purchase.counts import LIVE, Counts
from endcap.next_purchase.network import Weights
from endcap.next_purchase.options import Options
from endcap.next_purchase.periods import Period
from endcap.next_purchase.ranking import Ranking, Reason
from endcap.next_purchase.rules import Block
from endcap.next_purchase.shop import Customers
from endcap.parallel import in_parallel
from endcap.warehouse import spool

REASONS = pa.array([reason.name.lower() for reason in Reason])
SCHEMA = pa.schema(
    {
        "retailer": pa.string(),
        "list_name": pa.string(),
        "model": pa.string(),
        "customer_key": pa.int32(),
        "rank": pa.int32(),
        "product_key": pa.int32(),
        "category": pa.string(),
        "score": pa.float32(),
        "times_bought": pa.int32(),
        "reason": pa.string(),
    }
)


def recommend(counts: Counts, backtests: DuckDBPyRelation, options: Options) -> pa.RecordBatchReader:
    """Rows of products and rows of categories. They wait on disk, so memory does not grow with the customers."""
    plan = backtests.filter(f"cutoff_index = {LIVE}").select("retailer, list_name, model, weights").df()
    batches = (
        batch
        for retailer, choices in plan.groupby("retailer")
        for batch in _batches(counts, str(retailer), choices.set_index("list_name"), options)
    )
    with threadpool_limits(1):
        return spool(batches, SCHEMA)


def _batches(counts: Counts, retailer: str, choices: pd.DataFrame, options: Options) -> Iterator[pa.RecordBatch]:
    shop = counts.shop(retailer, LIVE)
    assert shop is not None
    period = Period(shop, counts.next_baskets(retailer, LIVE), options)
    networks = {str(name): Weights.from_flat(values) for name, values in choices["weights"].dropna().items()}
    in_use = choices["model"].to_dict()

    def lists_of(customers: Customers) -> list[pa.RecordBatch]:
        block = Block(shop, customers, options)
        return [
            _batch(
                block, level, block.rules[level].finish(name, proposed, options.list_length), [retailer, name, model]
            )
            for model in sorted(set(in_use.values()))
            for (level, name), proposed in period.model(model, networks)(block).items()
            if in_use[name] == model
        ]

    blocks = counts.live_blocks(retailer, shop)
    yield from lists_of(next(blocks))  # alone, as it fits the models that the threads then share
    for batches in in_parallel(lists_of, zip(blocks)):
        yield from batches


def _batch(block: Block, level: str, ranking: Ranking, labels: list[str]) -> pa.RecordBatch:
    rows, places = ranking.is_filled.nonzero()
    items, scores, reasons = (array[rows, places] for array in ranking.arrays())
    is_product = level == "product"
    columns = [
        *(pa.repeat(label, len(rows)) for label in labels),
        block.customers.shoppers["customer_key"].to_numpy()[rows],
        places + 1,
        block.shop.catalogue["product_key"].to_numpy()[items] if is_product else pa.nulls(len(rows)),
        pa.nulls(len(rows)) if is_product else pa.array(block.shop.category_names).take(items),
        scores.astype(np.float32),
        block.rules[level].times_bought(rows, items),
        REASONS.take(reasons),
    ]
    return pa.record_batch(columns, SCHEMA.names).cast(SCHEMA)
