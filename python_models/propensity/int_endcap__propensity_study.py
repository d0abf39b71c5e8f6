from typing import Any

from endcap.propensity import tables
from endcap.propensity.study import run_study


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("stg_endcap__settings")
    features = dbt.ref("int_endcap__propensity_features")
    results = []
    for (design,) in features.filter("design != 'in_use'").select("design").distinct().order("design").fetchall():
        examples, test = (tables.read_examples(features, role, design) for role in ("training", "test"))
        results.append(run_study(examples, test).assign(design=design))
    return tables.stack(results, tables.STUDY)
