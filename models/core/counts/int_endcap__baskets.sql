{% set basket = 'basket_id, retailer, channel, store_id, purchased_on' %}

with receipts as (
    select
        {{ basket }},
        min(purchased_at) as purchased_at,
        min(region) as region,
        min(customer_id) as card_id,
        coalesce(min(customer_id) <> max(customer_id), false) as has_several_customers,
        count(*) as line_count
    from {{ ref('int_endcap__sales_lines') }}
    group by {{ basket }}
),

cards as (
    select
        card_id,
        cast(row_number() over (order by card_id) as int) as card_key,
        count(*) >= 50
        and coalesce(
            count(purchased_on) / nullif(count(distinct purchased_on), 0)
            >= {{ endcap.setting('shared_card_daily_baskets') }},
            false
        ) as is_shared
    from receipts
    where card_id is not null
    group by card_id
),

-- Counting distinct products is slow, so it is done only where the lines alone are too many.
oversized as (
    select {{ basket }}
    from {{ ref('int_endcap__sales_lines') }}
    where
        quantity > 0
        and basket_id in (
            select receipts.basket_id from receipts
            where receipts.line_count > {{ endcap.setting('max_basket_size') }}
        )
    group by {{ basket }}
    having count(distinct product_key) > {{ endcap.setting('max_basket_size') }}
)

select
    cast(row_number() over (
        order by receipts.purchased_at, receipts.basket_id, receipts.retailer, receipts.channel, receipts.store_id
    ) as int) as basket_key,
    receipts.basket_id,
    receipts.retailer,
    coalesce(receipts.region, 'unspecified') as region,
    receipts.store_id,
    receipts.channel,
    case when not (cards.is_shared or receipts.has_several_customers) then cards.card_id end as customer_id,
    case when not (cards.is_shared or receipts.has_several_customers) then cards.card_key end as customer_key,
    receipts.purchased_at,
    receipts.line_count,
    case when cards.is_shared then cards.card_id end as shared_card_id,
    receipts.has_several_customers,
    oversized.basket_id is not null as is_oversized
from receipts
left join cards on receipts.card_id = cards.card_id
left join oversized
    on
        receipts.basket_id = oversized.basket_id
        and receipts.retailer = oversized.retailer
        and receipts.channel is not distinct from oversized.channel
        and receipts.store_id is not distinct from oversized.store_id
        and receipts.purchased_on is not distinct from oversized.purchased_on
