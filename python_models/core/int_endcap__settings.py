from importlib.metadata import PackageNotFoundError, version
from typing import Any


def model(dbt: Any, session: Any) -> Any:
    """Hand the settings to the other Python models, once the library that they import is known to be the right one."""
    settings = dbt.ref("stg_endcap__settings")
    [(needed,)] = settings.select("package_version").fetchall()
    try:
        installed = version("endcap")
    except PackageNotFoundError:
        installed = "none"
    if installed != needed:
        raise RuntimeError(
            f"endcap: the dbt package needs its Python library at version {needed}, and this Python has {installed}. "
            "Install it beside dbt with: pip install ./dbt_packages/endcap"
        )
    return settings
