from typing import Any

from endcap.propensity import tables
from endcap.propensity.choice import choose_model
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = read_settings(dbt.ref("stg_endcap__settings"))
    features = dbt.ref("int_endcap__propensity_features")
    examples = tables.read_examples(features, "training")
    choice = choose_model(examples, settings["propensity_model"], settings["propensity_min_buyers"])
    return tables.stack([choice], tables.CHOICE)
