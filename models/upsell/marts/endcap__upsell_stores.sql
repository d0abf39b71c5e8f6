{{ config(tags=['counts']) }}

with purchases as (
    select * from {{ ref('int_endcap__purchases') }}
),

-- Two retailers may each have a store 1.
baskets as (
    select
        basket_key,
        if(
            min(retailer) over (partition by store_id) = max(retailer) over (partition by store_id),
            store_id,
            retailer || '|' || store_id
        ) as store_id
    from {{ ref('int_endcap__baskets') }}
    where store_id is not null
),

last_sales as (
    select
        baskets.store_id,
        purchases.product_key,
        max(purchases.purchased_at) as last_sold_at,
        max(max(purchases.purchased_at)) over (partition by baskets.store_id) as last_open_at
    from purchases
    inner join baskets on purchases.basket_key = baskets.basket_key
    group by baskets.store_id, purchases.product_key
)

select
    store_id,
    product_key
from last_sales
where {{ endcap.is_recent_sale('last_sold_at', 'last_open_at') }}
order by store_id, product_key
