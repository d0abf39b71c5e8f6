{{ config(tags=['counts']) }}

with basket_totals as (
    select
        basket_key,
        count(*) as line_count,
        sum({{ endcap.to_decimal('amount', 18, 4) }}) as amount
    from {{ ref('int_endcap__purchases') }}
    group by basket_key
),

trade as (
    select
        baskets.retailer,
        baskets.region,
        count(distinct baskets.customer_key) as customer_count,
        count(distinct baskets.store_id) as store_count,
        count(*) as basket_count,
        cast(sum(basket_totals.line_count) as bigint) as line_count,
        cast(sum(basket_totals.amount) as double) as amount
    from basket_totals
    inner join {{ ref('int_endcap__baskets') }} as baskets on basket_totals.basket_key = baskets.basket_key
    group by baskets.retailer, baskets.region
),

homes as (
    select
        retailer,
        region,
        count(*) as home_customer_count
    from {{ ref('int_endcap__next_shoppers') }}
    where cutoff_index = 0
    group by retailer, region
)

select
    trade.retailer,
    trade.region,
    trade.customer_count,
    coalesce(homes.home_customer_count, 0) as home_customer_count,
    trade.store_count,
    trade.basket_count,
    trade.line_count,
    trade.amount,
    trade.basket_count / sum(trade.basket_count) over (partition by trade.retailer) as basket_share,
    coalesce(homes.home_customer_count, 0) < {{ endcap.setting('next_min_region_customers') }} as is_thin
from trade
left join homes on trade.retailer = homes.retailer and trade.region = homes.region
