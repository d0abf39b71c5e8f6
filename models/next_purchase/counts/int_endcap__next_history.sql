with trips as (
    select all_trips.*
    from {{ ref('int_endcap__next_trips') }} as all_trips
    inner join {{ ref('int_endcap__next_shoppers') }} as shoppers
        on
            all_trips.cutoff_index = shoppers.cutoff_index
            and all_trips.retailer = shoppers.retailer
            and all_trips.customer_key = shoppers.customer_key
),

bought as (
    {{ endcap.trip_lines('trips') }}
)

select
    cutoff_index,
    retailer,
    customer_key,
    product_key,
    cast(count(*) as int) as basket_count,
    cast(sum(quantity) as float) as quantity,
    min(purchased_on) as first_bought_on,
    max(purchased_on) as last_bought_on,
    max(cast(days_ago as float)) as days_since_first,
    min(cast(days_ago as float)) as days_since_last,
    max(trips_ago) as trips_since_first,
    min(trips_ago) as trips_since_last,
    {{ endcap.decayed_baskets() }}
from bought
group by cutoff_index, retailer, customer_key, product_key
