from typing import Any

from endcap.propensity.fits import fit_and_score
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("stg_endcap__settings")
    features = dbt.ref("int_endcap__propensity_features")
    return fit_and_score(features, read_settings(settings))
