{{ config(materialized='view') }}

select
    {{ endcap.quote_text(tojson(endcap.plain_settings())) }} as settings,
    {{ endcap.quote_text(adapter.config.load_dependencies()['endcap'].version) }} as package_version
