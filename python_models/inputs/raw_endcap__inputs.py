from importlib.metadata import PackageNotFoundError, version
from typing import Any


def model(dbt: Any, session: Any) -> Any:
    """Every other Python model comes after this one, so it first checks the library that they import."""
    sources = dbt.ref("stg_endcap__sources")
    settings = dbt.ref("stg_endcap__settings")
    [(request, needed)] = sources.fetchall()
    try:
        installed = version("endcap")
    except PackageNotFoundError:
        installed = "none"
    if installed != needed:
        raise RuntimeError(
            f"endcap: the dbt package needs its Python library at version {needed}, and this Python has {installed}. "
            "Install it beside dbt with: pip install ./dbt_packages/endcap"
        )

    from endcap.inputs import prepare_inputs
    from endcap.warehouse import read_settings

    return prepare_inputs(session, request, read_settings(settings))
