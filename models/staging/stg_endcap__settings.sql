{{ config(materialized='view') }}

select {{ endcap.quote_text(tojson(endcap.settings())) }} as settings
