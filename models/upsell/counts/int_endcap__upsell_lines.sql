with basket_lines as (
    select * from {{ ref('int_endcap__basket_lines') }}
),

baskets as (
    select * from {{ ref('int_endcap__upsell_baskets') }}
)

select
    basket_lines.basket_key,
    basket_lines.product_key,
    case
        when basket_lines.cancelled_at is null then -1
        else greatest(coalesce({{ endcap.upsell_period('basket_lines.cancelled_at', 'baskets') }}, baskets.period), 0)
    end as cancelled_period
from basket_lines
inner join baskets on basket_lines.basket_key = baskets.basket_key
