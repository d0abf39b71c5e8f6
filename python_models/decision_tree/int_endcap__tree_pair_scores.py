from typing import Any

from endcap.decision_tree.tables.growing import pair_scores_table


def model(dbt: Any, session: Any) -> Any:
    candidates = dbt.ref("int_endcap__tree_candidates")
    trips = dbt.ref("int_endcap__tree_trips")
    dbt.ref("stg_endcap__settings")  # checks the library's version first
    return pair_scores_table(candidates, trips)
