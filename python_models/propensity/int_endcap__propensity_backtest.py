from typing import Any

from endcap.propensity import tables
from endcap.propensity.evaluation import backtest
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = read_settings(dbt.ref("stg_endcap__settings"))
    features = dbt.ref("int_endcap__propensity_features")
    choice = dbt.ref("int_endcap__propensity_choice")
    examples, test = tables.read_examples(features, "training"), tables.read_examples(features, "test")
    scored = backtest(tables.read_choice(choice), examples, test, settings["propensity_min_buyers"])
    return tables.stack(scored, tables.BACKTEST)
