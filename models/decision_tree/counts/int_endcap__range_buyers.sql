{% set fewest_buyers, most_lone_share = 20, 0.1 %}

with by_store as (
    select
        product_key,
        retailer,
        store_id,
        buyer_key,
        customer_key,
        count(*) as line_count,
        sum(units) as units
    from {{ ref('int_endcap__range_lines') }}
    where weeks_ago < 52
    group by all
),

stocked as (
    select
        product_key,
        count(*) as buyer_count,
        sum(sum(line_count)) over (partition by retailer, store_id) as store_lines,
        sum(sum(line_count)) over () as all_lines
    from by_store
    group by product_key, retailer, store_id
),

-- Good and Turing: where few of its buyers are the only one in their store, few stores stock it and sold none.
stores as (
    select
        product_key,
        count(*) as store_count,
        if(
            sum(buyer_count) >= {{ fewest_buyers }}
            and count_if(buyer_count = 1) <= {{ most_lone_share }} * sum(buyer_count),
            least(1, sum(store_lines) / max(all_lines) / (1 - count_if(buyer_count = 1) / sum(buyer_count))),
            1
        ) as store_reach
    from stocked
    group by product_key
),

by_customer as (
    select
        by_store.product_key,
        by_store.customer_key,
        sum(by_store.units) as units,
        count(*) over (partition by by_store.customer_key, sorted.category) = 1 as is_only_choice
    from by_store
    inner join {{ ref('int_endcap__tree_groups') }} as sorted on by_store.product_key = sorted.product_key
    where by_store.customer_key is not null
    group by by_store.product_key, by_store.customer_key, sorted.category
),

buyers as (
    select
        by_customer.product_key,
        count(*) as buyer_count,
        count_if(by_customer.is_only_choice) as exclusive_buyer_count,
        cast(sum(if(segments.rfm_segment = 'high_value', by_customer.units, 0)) as double)
        / nullif(cast(sum(by_customer.units) as double), 0) as high_value_share
    from by_customer
    inner join {{ ref('int_endcap__segments') }} as segments on by_customer.customer_key = segments.customer_key
    group by by_customer.product_key
)

select
    stores.product_key,
    stores.store_count,
    cast(stores.store_reach as double) as store_reach,
    buyers.buyer_count,
    cast(buyers.exclusive_buyer_count as bigint) as exclusive_buyer_count,
    buyers.high_value_share
from stores
left join buyers on stores.product_key = buyers.product_key
