{{ config(materialized='view') }}

with baskets as (
    select
        baskets.basket_key,
        baskets.retailer,
        baskets.store_id,
        -- Undated lines count, as one week's, only where nothing is dated.
        cast(floor(coalesce(
            floor({{ endcap.epoch('span.last_purchased_at') }} / 86400)
            - floor({{ endcap.epoch('baskets.purchased_at') }} / 86400),
            0
        ) / 7) as int) as weeks_ago
    from {{ ref('int_endcap__baskets') }} as baskets
    cross join {{ ref('int_endcap__span') }} as span
    where {{ endcap.is_tree_store('baskets') }} and (baskets.purchased_at is not null or span.last_purchased_at is null)
)

select
    purchases.product_key,
    purchases.customer_key,
    purchases.purchased_at,
    baskets.retailer,
    baskets.store_id,
    baskets.weeks_ago,
    coalesce(purchases.customer_key, -purchases.basket_key) as buyer_key,
    {{ endcap.to_decimal('purchases.quantity', 18, 4) }} as units,
    {{ endcap.to_decimal('purchases.amount', 18, 4) }} as sales
from {{ ref('int_endcap__purchases') }} as purchases
inner join baskets on purchases.basket_key = baskets.basket_key
