"""The attributes that explain each tree's branches."""

from typing import Any

import numpy as np
import pyarrow as pa

from endcap.decision_tree.explanation import Attributes, Branch, explain, typical_values
from endcap.decision_tree.tables.reading import Columns
from endcap.decision_tree.tree import Tree

BRANCHES = pa.schema(
    dict.fromkeys(("tree_key", "step", "left_item_count", "right_item_count"), "int32")
    | dict.fromkeys(("attribute", "left_values", "right_values", "second_attribute"), "string")
    | dict.fromkeys(("score", "p_value", "second_score"), "double")
    | {"is_explained": "bool"}
)
NOT_GIVEN = "(not given)"


def branches(key: int, tree: Tree, clusters: np.ndarray, attributes: Columns | None) -> pa.Table:
    values = _leaf_values(attributes, tree.item_count) if attributes else {}
    rows = [{"tree_key": key, **_branch_row(branch, values)} for branch in explain(tree, clusters.max(), values)]
    return pa.Table.from_pylist(rows, BRANCHES)


def _leaf_values(rows: Columns, item_count: int) -> Attributes:
    values = {}
    for name in np.unique(rows["attribute"]):
        is_named = rows["attribute"] == name
        values[name] = np.full(item_count, NOT_GIVEN, dtype=object)
        values[name][rows["leaf_index"][is_named]] = rows["value"][is_named]
    return values


def _branch_row(branch: Branch, attributes: Attributes) -> dict[str, Any]:
    row: dict[str, Any] = {
        "step": branch.step,
        "left_item_count": len(branch.left),
        "right_item_count": len(branch.right),
        "is_explained": branch.is_explained,
    }
    if branch.fits:
        best = branch.fits[0]
        row |= {
            "attribute": best.attribute,
            "left_values": typical_values(attributes[best.attribute], branch.left, branch.right),
            "right_values": typical_values(attributes[best.attribute], branch.right, branch.left),
            "score": best.score,
            "p_value": best.p_value,
        }
    if len(branch.fits) > 1:
        row |= {"second_attribute": branch.fits[1].attribute, "second_score": branch.fits[1].score}
    return row
