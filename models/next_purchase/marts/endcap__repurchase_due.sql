with chances as (
    select * from {{ endcap.part_of(ref('int_endcap__next_fits'), 'due_products') }} as part
),

history as (
    select * from {{ ref('int_endcap__next_history') }}
    where cutoff_index = 0
),

shoppers as (
    select * from {{ ref('int_endcap__next_shoppers') }}
    where cutoff_index = 0
),

items as (
    select
        catalogue.retailer,
        catalogue.product_key,
        products.product_id,
        products.product_name,
        typical.repurchase_score,
        typical.interval_days
    from {{ ref('int_endcap__next_catalogue') }} as catalogue
    inner join {{ ref('int_endcap__products') }} as products on catalogue.product_key = products.product_key
    left join {{ ref('endcap__repurchase') }} as typical
        on catalogue.retailer = typical.retailer and products.product_id = typical.item_id and typical.level = 'product'
    where catalogue.cutoff_index = 0
),

gaps as (
    select * from {{ ref('int_endcap__repurchase_gaps') }}
    where product_key is not null
),

-- Left joins and one late filter: with inner joins DuckDB takes the history for the small side, and holds it in memory.
cycles as (
    select
        history.retailer,
        shoppers.customer_id,
        items.product_id,
        items.product_name,
        history.last_bought_on,
        cast(coalesce(gaps.gap_count, 0) as int) as gap_count,
        items.repurchase_score,
        round(cast(chances.probability as double), 6) as probability,
        chances.rank,
        -- A durable has no typical interval, so it comes due only for those who have themselves repeated it.
        cast(round({{ endcap.shrunk_interval(
            'gaps.median_gap_days',
            'coalesce(gaps.gap_count, 0)',
            'coalesce(items.interval_days, gaps.median_gap_days)',
            1
        ) }}) as int) as interval_days
    from history
    left join chances
        on
            history.retailer = chances.retailer
            and history.customer_key = chances.customer_key
            and history.product_key = chances.product_key
    left join gaps
        on
            history.retailer = gaps.retailer
            and history.customer_key = gaps.customer_key
            and history.product_key = gaps.product_key
    left join shoppers on history.retailer = shoppers.retailer and history.customer_key = shoppers.customer_key
    left join items on history.retailer = items.retailer and history.product_key = items.product_key
    where coalesce(shoppers.is_contactable and chances.rank is not null and history.last_bought_on is not null, false)
)

select
    cycles.retailer,
    cycles.customer_id,
    cycles.product_id,
    cycles.product_name,
    cycles.last_bought_on,
    cycles.gap_count,
    cycles.repurchase_score,
    cycles.interval_days,
    cycles.last_bought_on + cycles.interval_days as due_on,
    case
        when cycles.interval_days is null then 'not_expected'
        when {{ endcap.is_due('cycles.probability', 'cycles.rank') }} then 'due'
        when span.as_of >= cycles.last_bought_on + 3 * cycles.interval_days then 'lapsed'
        -- With too little to learn from, only a habit of their own that is about to come round.
        when
            cycles.probability is null and cycles.gap_count > 0 and cycles.rank <= 5
            and span.as_of + interval '{{ endcap.setting("next_due_days") }}' day
            > cycles.last_bought_on + cycles.interval_days
            then 'due'
        else 'not_yet'
    end as status,
    cycles.probability,
    cycles.rank
from cycles
cross join {{ ref('int_endcap__span') }} as span
