{% set prior_buyers = 5 %}

with cutoffs as (
    select
        cutoff_index,
        -- Those who first bought later have not had time to come back, and would make every launch look durable.
        cast(cutoff_at - {{ endcap.setting('next_horizon_days') }} * interval '1' day as date) as settled_on
    from {{ ref('int_endcap__next_cutoffs') }}
),

products as (
    select * from {{ ref('int_endcap__products') }}
),

category_buyers as (
    select
        history.cutoff_index,
        history.retailer,
        products.category,
        min(history.first_bought_on) as first_bought_on,
        max(history.last_bought_on) as last_bought_on
    from {{ ref('int_endcap__next_history') }} as history
    inner join products on history.product_key = products.product_key
    where products.category is not null
    group by history.cutoff_index, history.retailer, history.customer_key, products.category
),

{% for level, buyers, item in [
    ('product', ref('int_endcap__next_history'), 'product_key'), ('category', 'category_buyers', 'category')
] -%}
    {{ level }}_counts as (
        select
            buyers.cutoff_index,
            buyers.retailer,
            buyers.{{ item }},
            count(case when buyers.first_bought_on <= cutoffs.settled_on then 1 end) as buyer_count,
            count(case
                when buyers.first_bought_on <= cutoffs.settled_on and buyers.last_bought_on > buyers.first_bought_on
                    then 1
            end) as repeat_buyer_count
        from {{ buyers }} as buyers
        inner join cutoffs on buyers.cutoff_index = cutoffs.cutoff_index
        group by all
    ),

{% endfor -%}

items as (
    select
        counts.cutoff_index,
        counts.retailer,
        'product' as level,
        products.category,
        counts.product_key,
        counts.buyer_count,
        counts.repeat_buyer_count
    from product_counts as counts
    inner join products on counts.product_key = products.product_key
    union all
    select
        cutoff_index,
        retailer,
        'category' as level,
        category,
        null as product_key,
        buyer_count,
        repeat_buyer_count
    from category_counts
),

pooled as (
    select
        *,
        sum(repeat_buyer_count) over retailer_items / nullif(sum(buyer_count) over retailer_items, 0) as retailer_share,
        (sum(repeat_buyer_count) over category_items) - repeat_buyer_count as sibling_repeat_buyer_count,
        (sum(buyer_count) over category_items) - buyer_count as sibling_buyer_count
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
