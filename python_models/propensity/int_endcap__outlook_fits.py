from typing import Any

from endcap.propensity.outlook.fits import fit_outlook
from endcap.warehouse import read_settings


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("stg_endcap__settings")
    features = dbt.ref("int_endcap__outlook_features")
    return fit_outlook(features, read_settings(settings))
