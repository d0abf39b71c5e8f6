from typing import Any

from endcap.propensity import tables
from endcap.propensity.scoring import score_visitors


def model(dbt: Any, session: Any) -> Any:
    features = dbt.ref("int_endcap__propensity_features")
    choice = dbt.ref("int_endcap__propensity_choice")
    examples = tables.read_examples(features, "training")
    scores = score_visitors(tables.read_choice(choice), examples, tables.read_live(features))
    return tables.stack(scores, tables.PREDICTIONS)
