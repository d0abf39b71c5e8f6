"""Read the feature table in a fixed order, and give each step's result its Arrow schema."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa

from endcap.propensity import features
from endcap.warehouse import to_table

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

BATCH_ROWS = 50_000


def _schema(text: Iterable[str], numbers: Iterable[str], **others: pa.DataType) -> pa.Schema:
    return pa.schema(dict.fromkeys(text, pa.string()) | dict.fromkeys(numbers, pa.float64()) | others)


CHOICE = _schema(["model", "reason"], ["log_loss", "gain", "gain_standard_error"])
PREDICTIONS = _schema(["customer_id"], ["score", "probability", *features.SIGNALS])
BACKTEST = _schema(
    ["model", "split_by"],
    ["score", "probability", "weight", "share_ahead"],
    cutoff_at=pa.timestamp("us"),
    visitor=pa.int32(),
    bought=pa.bool_(),
)
MEASURES = _schema(
    ["model"],
    [name + end for name in ("average_precision", "roc_auc", "times_baseline") for end in ("", "_low", "_high")],
)
DRIFT = _schema(
    ["feature", "signal"],
    [
        "buyer_mean",
        "non_buyer_mean",
        "roc_auc",
        "training_mean",
        "live_mean",
        "expected_nonzero_count",
        "stability_index",
    ],
    nonzero_count=pa.int64(),
)
_CONFUSION = ["true_positives", "false_positives", "false_negatives", "true_negatives"]
STUDY = _schema(
    ["design", "split_by", "model", "feature_set", "features"],
    ["missed_buyer_cost", *_CONFUSION, "precision", "recall", "f_measure", "mcc", "roc_auc", "average_precision"],
)


def _rows(table: "DuckDBPyRelation", role: str, design: str = "in_use") -> "DuckDBPyRelation":
    return table.filter(f"design = '{design}' and role = '{role}'")


def read_examples(table: "DuckDBPyRelation", role: str, design: str = "in_use") -> pd.DataFrame:
    columns = ["customer_id", "cutoff_at", "horizon_ends_at", "bought", "weight", *features.ALL]
    return _rows(table, role, design).select(", ".join(columns)).order("cutoff_at, customer_id").df()


def read_live(table: "DuckDBPyRelation") -> Iterable[pd.DataFrame]:
    """The visitors to score, a batch at a time."""
    live = _rows(table, "live").select(", ".join(["customer_id", *features.ALL])).order("customer_id")
    for batch in live.to_arrow_reader(BATCH_ROWS):
        yield batch.to_pandas()


def read_live_sample(table: "DuckDBPyRelation") -> pd.DataFrame:
    """Enough of the visitors to score to show how their features are distributed."""
    live = _rows(table, "live").order("md5(customer_id)").limit(BATCH_ROWS)
    return live.select(", ".join(features.DEFAULT)).df()


def read_choice(table: "DuckDBPyRelation") -> str:
    [(name,)] = table.filter("reason is not null").select("model").fetchall()
    return str(name)


def stack(frames: Iterable[pd.DataFrame], schema: pa.Schema) -> pa.Table:
    return pa.concat_tables([schema.empty_table(), *(to_table(frame, schema) for frame in frames if len(frame))])
