{% set sample_size = endcap.setting('next_sample_customers') %}
{% set most_pools, samples_for_pools = 20, 4 %}

with trips as (
    select * from {{ ref('int_endcap__next_trips') }}
    where customer_key is not null
),

ids as (
    select
        customer_key,
        min(customer_id) as customer_id
    from {{ ref('int_endcap__baskets') }}
    where customer_key is not null
    group by customer_key
),

places as (
    select
        cutoff_index,
        retailer,
        customer_key,
        region,
        store_id,
        row_number() over (
            partition by cutoff_index, retailer, customer_key
            order by sum(weight_24_trips) desc, region asc, store_id asc nulls last
        ) as preference
    from trips
    group by cutoff_index, retailer, customer_key, region, store_id
),

habits as (
    select
        cutoff_index,
        retailer,
        customer_key,
        count(*) as basket_count,
        sum(product_count) / count(*) as mean_basket_size,
        min(days_ago) as days_since_last,
        {{ endcap.decayed_baskets() }}
    from trips
    group by cutoff_index, retailer, customer_key
),

shoppers as (
    select
        habits.*,
        ids.customer_id,
        places.region,
        places.store_id,
        md5(ids.customer_id) as lot
    from habits
    inner join ids on habits.customer_key = ids.customer_key
    inner join places
        on
            habits.cutoff_index = places.cutoff_index
            and habits.retailer = places.retailer
            and habits.customer_key = places.customer_key
    where places.preference = 1
),

regions as (
    select
        cutoff_index,
        retailer,
        region,
        count(*) as customer_count,
        sum(count(*)) over (partition by cutoff_index, retailer) as retailer_customer_count
    from shoppers
    group by cutoff_index, retailer, region
),

markets as (
    select
        *,
        row_number() over (partition by cutoff_index, retailer order by customer_count desc, region asc) as size_rank,
        least(count(*) over (partition by cutoff_index, retailer), {{ most_pools }}) as pool_count
    from regions
    where
        customer_count >= {{ endcap.setting('next_min_region_customers') }}
        and customer_count < retailer_customer_count
),

-- The largest markets share a few samples' worth of possible neighbours, so that more regions take no more memory.
drawn as (
    select
        shoppers.*,
        markets.region as market,
        case when markets.size_rank <= {{ most_pools }} then markets.region end as pool,
        row_number() over (
            partition by shoppers.cutoff_index, shoppers.retailer order by shoppers.lot
        ) <= {{ sample_size }} as is_in_panel,
        row_number() over (
            partition by shoppers.cutoff_index, shoppers.retailer, shoppers.region order by shoppers.lot
        ) <= least({{ sample_size }}, {{ samples_for_pools * sample_size }} / markets.pool_count) as is_drawn_in_region
    from shoppers
    left join markets
        on
            shoppers.cutoff_index = markets.cutoff_index
            and shoppers.retailer = markets.retailer
            and shoppers.region = markets.region
)

select
    drawn.cutoff_index,
    drawn.retailer,
    drawn.customer_key,
    drawn.customer_id,
    coalesce(customers.is_contactable, true) as is_contactable,
    drawn.region,
    drawn.store_id,
    drawn.market,
    drawn.pool,
    drawn.is_in_panel,
    drawn.is_in_panel or (drawn.pool is not null and drawn.is_drawn_in_region) as is_sampled,
    drawn.basket_count,
    drawn.mean_basket_size,
    drawn.days_since_last,
    drawn.baskets_2_trips,
    drawn.baskets_7_trips,
    drawn.baskets_24_trips,
    drawn.baskets_14_days,
    drawn.baskets_60_days,
    drawn.small_baskets,
    drawn.tiny_baskets
from drawn
left join {{ ref('int_endcap__customers') }} as customers on drawn.customer_id = customers.customer_id
where drawn.cutoff_index = 0 or drawn.is_in_panel or (drawn.pool is not null and drawn.is_drawn_in_region)
