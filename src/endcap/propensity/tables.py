"""Read the feature table in a fixed order, and give each step's result its Arrow schema."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from endcap.propensity import features
from endcap.propensity.learners import THESIS_LEARNERS

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

BATCH_ROWS = 50_000
CLOCKS = {f"{step}_clock": features.clock(step) for step in ("view", "cart")}
STORED = [*(name for name in features.ALL if not any(name in names for names in CLOCKS.values())), *CLOCKS]


def _schema(text: Iterable[str], numbers: Iterable[str], **others: pa.DataType) -> pa.Schema:
    return pa.schema(dict.fromkeys(text, pa.string()) | dict.fromkeys(numbers, pa.float64()) | others)


CHOICE = _schema(["model", "reason"], ["log_loss", "gain", "gain_standard_error"])
PREDICTIONS = _schema(["customer_id"], ["score", "probability", *features.SIGNALS])
BACKTEST = _schema(
    ["model", "split_by"],
    ["probability", "weight"],
    cutoff_at=pa.timestamp("us"),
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
BANDS = _schema(
    ["model"], ["top_share", "visitors", "buyers", "expected_buyers", "buying_rate_low", "buying_rate_high"]
)
PARTS = {
    "choice": CHOICE,
    "backtest": BACKTEST,
    "bands": BANDS,
    "measures": MEASURES,
    "drift": DRIFT,
    "study": STUDY,
    "predictions": PREDICTIONS,
}


def _rows(table: "DuckDBPyRelation", role: str, design: str = "in_use") -> "DuckDBPyRelation":
    return table.filter(f"design = '{design}' and role = '{role}'")


def with_clocks(rows: pa.Table | pa.RecordBatch) -> pd.DataFrame:
    """The rows, with each list of 168 * count + hour of the week spread into counts by hour and by weekday."""
    clocks = [name for name in CLOCKS if name in rows.column_names]
    parts = [rows.drop_columns(clocks).to_pandas()]
    for name in clocks:
        count, hour = np.divmod(pc.list_flatten(rows[name]).to_numpy(), 168)
        row = pc.list_parent_indices(rows[name]).to_numpy()
        counts = np.zeros((len(CLOCKS[name]), len(rows)), np.int32)
        for column in (hour % 24, 24 + hour // 24):
            np.add.at(counts.ravel(), column * len(rows) + row, count.astype(np.int32))
        parts.append(pd.DataFrame(counts.T, columns=CLOCKS[name], copy=False))
    return pd.concat(parts, axis=1)


def read_examples(table: "DuckDBPyRelation", role: str, design: str = "in_use") -> pd.DataFrame:
    columns = ["customer_id", "cutoff_at", "horizon_ends_at", "bought", "weight", "example_key", *STORED]
    return with_clocks(
        _rows(table, role, design).select(*columns).order("cutoff_at, customer_id, example_key").to_arrow_table()
    )


def read_live(table: "DuckDBPyRelation", model: str) -> Iterable[pd.DataFrame]:
    """The visitors to score, a batch at a time. They have the thesis's features only for its models."""
    columns = STORED if model in THESIS_LEARNERS else features.DEFAULT
    live = _rows(table, "live").select("customer_id", *columns).order("customer_id")
    return map(with_clocks, live.to_arrow_reader(BATCH_ROWS))


def read_live_sample(table: "DuckDBPyRelation") -> pd.DataFrame:
    """Enough of the visitors to score to show how their features are distributed."""
    live = _rows(table, "live").order("md5(customer_id)").limit(BATCH_ROWS)
    return live.select(", ".join(features.DEFAULT)).df()
