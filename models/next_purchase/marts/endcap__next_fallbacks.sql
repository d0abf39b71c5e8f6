with offerable as (
    select * from {{ ref('int_endcap__next_catalogue') }}
    where cutoff_index = 0 and is_offerable and restricted_kind is null
),

regions as (
    select * from {{ ref('endcap__regions') }}
),

sales as (
    select
        retailer,
        cast(null as string) as market,
        product_key,
        sales_28_days as recent_sales
    from offerable
    union all
    select
        regional.retailer,
        regional.region as market,
        regional.product_key,
        regional.sales_28_days as recent_sales
    from {{ ref('int_endcap__next_sales') }} as regional
    inner join offerable on regional.retailer = offerable.retailer and regional.product_key = offerable.product_key
    where regional.cutoff_index = 0
),

best_sellers as (
    select
        *,
        row_number() over (partition by retailer, market order by recent_sales desc, product_key asc) as rank
    from sales
),

places as (
    select
        retailer,
        region,
        case when not is_thin then region end as market
    from regions
    union
    select
        retailer,
        null as region,
        null as market
    from regions
)

select
    places.retailer,
    places.region,
    cast(best_sellers.rank as int) as rank,
    products.product_id,
    products.product_name,
    products.category,
    cast(best_sellers.recent_sales as double) as score,
    'Best seller' || coalesce(' in ' || nullif(places.market, 'unspecified'), '') as reason
from places
inner join best_sellers
    on places.retailer = best_sellers.retailer and places.market is not distinct from best_sellers.market
inner join {{ ref('int_endcap__products') }} as products on best_sellers.product_key = products.product_key
where best_sellers.rank <= {{ endcap.setting('next_list_length') }}
