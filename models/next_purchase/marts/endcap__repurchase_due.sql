with bought as (
    select
        history.retailer,
        history.customer_key,
        history.product_key,
        shoppers.customer_id,
        history.last_bought_on
    from {{ ref('int_endcap__next_history') }} as history
    inner join {{ ref('int_endcap__next_shoppers') }} as shoppers
        on history.retailer = shoppers.retailer and history.customer_key = shoppers.customer_key
    inner join {{ ref('int_endcap__next_catalogue') }} as catalogue
        on history.retailer = catalogue.retailer and history.product_key = catalogue.product_key
    where
        history.cutoff_index = 0
        and shoppers.cutoff_index = 0
        and catalogue.cutoff_index = 0
        and shoppers.is_contactable
        and catalogue.is_offerable
        and history.last_bought_on is not null
),

typical as (
    select * from {{ ref('endcap__repurchase') }}
    where level = 'product'
),

cycles as (
    select
        bought.retailer,
        bought.customer_id,
        products.product_id,
        products.product_name,
        bought.last_bought_on,
        cast(coalesce(gaps.gap_count, 0) as int) as gap_count,
        typical.repurchase_score,
        -- A durable has no typical interval, so it comes due only for those who have themselves repeated it.
        cast(round({{ endcap.shrunk_interval(
            'gaps.median_gap_days',
            'coalesce(gaps.gap_count, 0)',
            'coalesce(typical.interval_days, gaps.median_gap_days)',
            1
        ) }}) as int) as interval_days
    from bought
    inner join {{ ref('int_endcap__products') }} as products on bought.product_key = products.product_key
    inner join typical on bought.retailer = typical.retailer and products.product_id = typical.item_id
    left join {{ ref('int_endcap__repurchase_gaps') }} as gaps
        on
            bought.retailer = gaps.retailer
            and bought.customer_key = gaps.customer_key
            and bought.product_key = gaps.product_key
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
        when span.as_of < cycles.last_bought_on + cycles.interval_days then 'not_yet'
        when span.as_of < cycles.last_bought_on + 3 * cycles.interval_days then 'due'
        else 'lapsed'
    end as status
from cycles
cross join {{ ref('int_endcap__span') }} as span
