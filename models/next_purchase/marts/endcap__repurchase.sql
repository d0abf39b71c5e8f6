{% set prior_buyers = 2 %}

with scores as (
    select * from {{ ref('int_endcap__repurchase_scores') }}
    where cutoff_index = 0
),

gaps as (
    select
        own.retailer,
        case when own.product_key is null then 'category' else 'product' end as level,
        coalesce(products.category, own.category) as category,
        coalesce(products.product_id, own.category) as item_id,
        own.median_gap_days
    from {{ ref('int_endcap__repurchase_gaps') }} as own
    left join {{ ref('int_endcap__products') }} as products on own.product_key = products.product_key
),

{% for name, columns in [('item', ', item_id'), ('category', ', category'), ('retailer', '')] -%}
    {{ name }}_gaps as (
        select
            retailer,
            level{{ columns }},
            count(*) as repeater_count,
            median(median_gap_days) as days
        from gaps
        group by all
    ),

{% endfor -%}

items as (
    select
        scores.*,
        coalesce(products.product_id, scores.category) as item_id,
        coalesce(products.product_name, scores.category) as item_name,
        coalesce(scores.repurchase_score < {{ endcap.setting('next_min_repurchase_score') }}, false) as is_durable
    from scores
    left join {{ ref('int_endcap__products') }} as products on scores.product_key = products.product_key
)

select
    items.retailer,
    items.level,
    items.item_id,
    items.item_name,
    items.category,
    items.buyer_count,
    items.repeat_buyer_count,
    items.repurchase_score,
    items.is_durable,
    case when not items.is_durable then round({{ endcap.shrunk_interval(
        'item_gaps.days',
        'coalesce(item_gaps.repeater_count, 0)',
        'coalesce(category_gaps.days, retailer_gaps.days)',
        prior_buyers
    ) }}, 1) end as interval_days
from items
left join item_gaps
    on items.retailer = item_gaps.retailer and items.level = item_gaps.level and items.item_id = item_gaps.item_id
left join category_gaps
    on
        items.retailer = category_gaps.retailer
        and items.level = category_gaps.level
        and items.category = category_gaps.category
left join retailer_gaps on items.retailer = retailer_gaps.retailer and items.level = retailer_gaps.level
