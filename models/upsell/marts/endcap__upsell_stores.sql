{{ config(tags=['counts']) }}

-- Two retailers may each have a store 1.
with baskets as (
    select
        basket_key,
        purchased_at,
        if(
            min(retailer) over (partition by store_id) = max(retailer) over (partition by store_id),
            store_id,
            retailer || '|' || store_id
        ) as store_id
    from {{ ref('int_endcap__baskets') }}
    where store_id is not null
),

bought as (
    select distinct basket_key from {{ ref('int_endcap__purchases') }}
),

sales as (
    select
        baskets.*,
        max(baskets.purchased_at) over (partition by baskets.store_id) as last_open_at
    from baskets
    inner join bought on baskets.basket_key = bought.basket_key
)

select
    sales.store_id,
    purchases.product_key
from {{ ref('int_endcap__purchases') }} as purchases
inner join sales on purchases.basket_key = sales.basket_key
group by sales.store_id, sales.last_open_at, purchases.product_key
having {{ endcap.is_recent_sale('max(sales.purchased_at)', 'sales.last_open_at') }}
order by sales.store_id, purchases.product_key
