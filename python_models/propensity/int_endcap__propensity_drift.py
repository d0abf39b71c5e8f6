from typing import Any

from endcap.propensity import tables
from endcap.propensity.drift import describe_features


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("stg_endcap__settings")
    features = dbt.ref("int_endcap__propensity_features")
    described = describe_features(tables.read_examples(features, "training"), tables.read_live_sample(features))
    return tables.stack([described], tables.DRIFT)
