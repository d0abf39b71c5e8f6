from typing import Any


def model(dbt: Any, session: Any) -> Any:
    from endcap.files import copy_files
    from endcap.warehouse import read_settings

    requests = dbt.ref("stg_endcap__files")
    settings = dbt.ref("int_endcap__settings")
    return copy_files(requests.fetchall()[0][0], read_settings(settings))
