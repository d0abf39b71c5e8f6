{{ config(materialized='ephemeral') }}

select
    rule_id,
    offer_category,
    cart_category,
    count(*) over (partition by rule_id, offer_category) as category_count
from {{ ref('stg_endcap__upsell_rules') }}
where set_aside_reason is null
