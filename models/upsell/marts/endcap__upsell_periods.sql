{{ config(tags=['counts']) }}

select
    case
        when oversized.basket_key is not null then 'oversized'
        when used.period is null then 'over_line_limit'
        when used.period = 0 then 'test'
        when used.period = 1 then 'choice'
        else 'training'
    end as role,
    count(*) as basket_count,
    min(baskets.purchased_at) as first_purchased_at,
    max(baskets.purchased_at) as last_purchased_at
from {{ ref('int_endcap__baskets') }} as baskets
left join {{ ref('int_endcap__upsell_baskets') }} as used on baskets.basket_key = used.basket_key
left join {{ ref('int_endcap__oversized_baskets') }} as oversized on baskets.basket_key = oversized.basket_key
group by all
