from typing import Any

from endcap.propensity import tables
from endcap.propensity.evaluation import evaluate


def model(dbt: Any, session: Any) -> Any:
    backtest = dbt.ref("int_endcap__propensity_backtest")
    scored = backtest.order("model, cutoff_at, visitor").select("model, score, bought, weight, visitor").df()
    return tables.stack([evaluate(scored)], tables.MEASURES)
