with trips as (
    select
        all_trips.*,
        shoppers.is_sampled
    from {{ ref('int_endcap__next_trips') }} as all_trips
    inner join {{ ref('int_endcap__next_shoppers') }} as shoppers
        on
            all_trips.cutoff_index = shoppers.cutoff_index
            and all_trips.retailer = shoppers.retailer
            and all_trips.customer_key = shoppers.customer_key
)

select
    trips.cutoff_index,
    trips.retailer,
    trips.customer_key,
    purchases.product_key,
    trips.is_sampled,
    cast(count(*) as int) as basket_count,
    cast(sum(cast(purchases.quantity as decimal(18, 4))) as float) as quantity,
    min(trips.purchased_on) as first_bought_on,
    max(trips.purchased_on) as last_bought_on,
    cast(max(trips.days_ago) as float) as days_since_first,
    cast(min(trips.days_ago) as float) as days_since_last,
    cast(max(trips.trips_ago) as int) as trips_since_first,
    cast(min(trips.trips_ago) as int) as trips_since_last,
    {{ endcap.decayed_baskets('trips.') }}
from {{ ref('int_endcap__next_lines') }} as purchases
inner join trips on purchases.cutoff_index = trips.cutoff_index and purchases.basket_key = trips.basket_key
group by trips.cutoff_index, trips.retailer, trips.customer_key, purchases.product_key, trips.is_sampled
