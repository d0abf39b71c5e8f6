{{ config(materialized='view') }}

select
    customer_id,
    segment,
    is_contactable
from {{ ref('stg_endcap__customers') }}
where set_aside_reason is null
