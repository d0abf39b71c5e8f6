with sizes as (
    select
        cutoff_index,
        basket_key,
        count(*) as product_count
    from {{ ref('int_endcap__next_lines') }}
    group by cutoff_index, basket_key
),

trips as (
    select
        sizes.cutoff_index,
        sizes.basket_key,
        baskets.retailer,
        baskets.region,
        baskets.store_id,
        baskets.customer_key,
        cast(baskets.purchased_at as date) as purchased_on,
        sizes.product_count,
        -- An undated basket is as old as the oldest.
        coalesce(
            ({{ endcap.epoch('cutoffs.cutoff_at') }} - {{ endcap.epoch('baskets.purchased_at') }}) / 86400,
            cutoffs.history_days
        ) as days_ago
    from sizes
    inner join {{ ref('int_endcap__baskets') }} as baskets on sizes.basket_key = baskets.basket_key
    inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs on sizes.cutoff_index = cutoffs.cutoff_index
),

numbered as (
    select
        *,
        case
            when customer_key is not null
                then rank() over (partition by cutoff_index, retailer, customer_key order by days_ago) - 1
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
    {{ endcap.summable('weight_60_days / product_count') }} as tiny_weight_60_days,
    {{ endcap.summable('weight_24_trips / sqrt(product_count)') }} as small_weight_24_trips,
    {{ endcap.summable('weight_24_trips / product_count') }} as tiny_weight_24_trips
from numbered
