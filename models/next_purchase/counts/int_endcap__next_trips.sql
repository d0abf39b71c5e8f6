with sizes as (
    select
        basket_key,
        count(*) as product_count
    from {{ ref('int_endcap__movements') }}
    where quantity > 0
    group by basket_key
),

cancelled as (
    select
        cutoff_index,
        basket_key,
        count(*) as product_count
    from {{ ref('int_endcap__next_returns') }}
    where kept_quantity = 0
    group by cutoff_index, basket_key
),

trips as (
    select
        cutoffs.cutoff_index,
        baskets.basket_key,
        baskets.retailer,
        baskets.region,
        baskets.store_id,
        baskets.customer_key,
        cast(baskets.purchased_at as date) as purchased_on,
        cast(sizes.product_count - coalesce(cancelled.product_count, 0) as int) as product_count,
        -- An undated basket is as old as the oldest.
        coalesce(
            ({{ endcap.epoch('cutoffs.cutoff_at') }} - {{ endcap.epoch('baskets.purchased_at') }}) / 86400,
            cutoffs.history_days
        ) as days_ago
    from {{ ref('int_endcap__baskets') }} as baskets
    inner join sizes on baskets.basket_key = sizes.basket_key
    inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs
        on coalesce(baskets.purchased_at < cutoffs.cutoff_at, true)
    left join cancelled on cutoffs.cutoff_index = cancelled.cutoff_index and baskets.basket_key = cancelled.basket_key
    where sizes.product_count > coalesce(cancelled.product_count, 0)
),

numbered as (
    select
        *,
        case
            when customer_key is not null
                then cast(rank() over (partition by cutoff_index, retailer, customer_key order by days_ago) - 1 as int)
        end as trips_ago
    from trips
)

select
    *,
    {% for days in [2, 7, 14, 28, 60, 90] -%}
        {{ endcap.halved('days_ago', days) }} as weight_{{ days }}_days,
    {% endfor -%}
    {% for trips in [2, 7, 24] -%}
        {{ endcap.halved('trips_ago', trips) }} as weight_{{ trips }}_trips,
    {% endfor -%}
    -- A product that is bought on small trips has fewer rivals for a place in the list.
    {{ endcap.summable_weight('cast(weight_60_days as double) / product_count') }} as tiny_weight_60_days,
    {{ endcap.summable_weight('weight_24_trips / sqrt(product_count)') }} as small_weight_24_trips,
    {{ endcap.summable_weight('cast(weight_24_trips as double) / product_count') }} as tiny_weight_24_trips
from numbered
