"""Clean Parquet is read where it lies, with the same result as a copy."""

import duckdb
import pandas as pd
import pytest

LINES = pd.DataFrame(
    {
        "basket_id": [1, 1, 2, 3],
        "product_id": ["007", "7", None, "7"],
        "customer_id": ["ana", "ana", None, "GUEST"],
        "purchased_at": pd.to_datetime(["2024-01-01 09:00", "2024-01-01 09:00", None, "2024-01-02 10:30"]),
        "quantity": [1.5, -1, 2, 0],
        "channel": ["pos", "pos", "web", None],
    }
)
ROWS = "from stg_endcap__transactions order by all"
VIEW_TEXT = "select sql from duckdb_views() where view_name = 'stg_endcap__transactions'"


def stage(workbench, lines, path, **settings):
    lines.to_parquet(path)
    workbench.run("+stg_endcap__transactions", transactions=path, **settings)
    return workbench.rows(ROWS), bool(workbench.rows(VIEW_TEXT))


def test_untidy_values_give_the_same_rows_from_a_copy(workbench, tmp_path):
    rows, is_in_place = stage(workbench, LINES, tmp_path / "clean.parquet")
    assert is_in_place and len(rows) == len(LINES)

    untidy = LINES.assign(product_id=[" 007", "7.0", "", "7"], channel=["POS", "pos", "Web", ""])
    assert stage(workbench, untidy, tmp_path / "untidy.parquet") == (rows, False)


def test_a_file_that_changes_is_not_read_unchecked(workbench, tmp_path):
    path = tmp_path / "o'brien.parquet"
    stage(workbench, LINES, path)
    LINES.assign(customer_id="ana@example.com").to_parquet(path)
    with pytest.raises(duckdb.Error, match="has changed since it was staged"):
        workbench.rows(ROWS)
