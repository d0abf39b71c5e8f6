with trade as (
    select
        baskets.retailer,
        baskets.region,
        count(distinct baskets.customer_key) as customer_count,
        count(distinct baskets.store_id) as store_count,
        count(distinct baskets.basket_key) as basket_count,
        count(*) as line_count,
        cast(sum(cast(purchases.amount as decimal(18, 4))) as double) as amount
    from {{ ref('int_endcap__purchases') }} as purchases
    inner join {{ ref('int_endcap__baskets') }} as baskets on purchases.basket_key = baskets.basket_key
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
