{{ config(materialized='view') }}

{{ endcap.purchases_before() }}
