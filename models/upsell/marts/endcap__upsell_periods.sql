{{ config(tags=['counts']) }}

select
    coalesce(set_aside_reason, case period when 0 then 'test' when 1 then 'choice' else 'training' end) as role,
    count(*) as basket_count,
    min(purchased_at) as first_purchased_at,
    max(purchased_at) as last_purchased_at
from {{ ref('int_endcap__upsell_baskets') }}
group by all
