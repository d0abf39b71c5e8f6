{% set prior_buyers = 5 %}

with product_buyers as (
    select
        history.cutoff_index,
        history.retailer,
        history.customer_key,
        history.product_key,
        products.category,
        history.first_bought_on,
        history.last_bought_on
    from {{ ref('int_endcap__next_history') }} as history
    inner join {{ ref('int_endcap__products') }} as products on history.product_key = products.product_key
),

buyers as (
    select
        *,
        'product' as level
    from product_buyers
    union all
    select
        cutoff_index,
        retailer,
        customer_key,
        null as product_key,
        category,
        min(first_bought_on) as first_bought_on,
        max(last_bought_on) as last_bought_on,
        'category' as level
    from product_buyers
    where category is not null
    group by cutoff_index, retailer, customer_key, category
),

cutoffs as (
    select
        cutoff_index,
        -- Those who first bought later have not had time to come back, and would make every launch look durable.
        cast(cutoff_at - {{ endcap.setting('next_horizon_days') }} * interval '1' day as date) as settled_on
    from {{ ref('int_endcap__next_cutoffs') }}
),

items as (
    select
        buyers.cutoff_index,
        buyers.retailer,
        buyers.level,
        buyers.category,
        buyers.product_key,
        count(*) filter (where buyers.first_bought_on <= cutoffs.settled_on) as buyer_count,
        count(*) filter (
            where buyers.first_bought_on <= cutoffs.settled_on and buyers.last_bought_on > buyers.first_bought_on
        ) as repeat_buyer_count
    from buyers
    inner join cutoffs on buyers.cutoff_index = cutoffs.cutoff_index
    group by all
),

pooled as (
    select
        *,
        sum(repeat_buyer_count) over retailer_items / nullif(sum(buyer_count) over retailer_items, 0) as retailer_share,
        sum(repeat_buyer_count) over category_items - repeat_buyer_count as sibling_repeat_buyer_count,
        sum(buyer_count) over category_items - buyer_count as sibling_buyer_count
    from items
    window
        retailer_items as (partition by cutoff_index, retailer, level),
        category_items as (partition by cutoff_index, retailer, level, category)
)

select
    cutoff_index,
    retailer,
    level,
    category,
    product_key,
    buyer_count,
    repeat_buyer_count,
    {{ endcap.shrunk_share(
        'repeat_buyer_count',
        'buyer_count',
        endcap.shrunk_share('sibling_repeat_buyer_count', 'sibling_buyer_count', 'retailer_share', prior_buyers),
        prior_buyers
    ) }} as repurchase_score
from pooled
