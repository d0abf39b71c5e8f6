from typing import Any

from endcap.propensity import tables
from endcap.propensity.scoring import score_visitors


def model(dbt: Any, session: Any) -> Any:
    features = dbt.ref("int_endcap__propensity_features")
    choice = dbt.ref("int_endcap__propensity_choice")
    examples = tables.read_examples(features, "training")
    name = tables.read_choice(choice)
    scores = score_visitors(name, examples, tables.read_live(features, name))
    return tables.stack(scores, tables.PREDICTIONS)
