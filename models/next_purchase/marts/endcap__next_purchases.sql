with lists as (
    select * from {{ endcap.part_of(ref('int_endcap__next_fits'), 'products') }} as part
),

contactable as (
    select * from {{ ref('int_endcap__next_shoppers') }}
    where cutoff_index = 0 and is_contactable
),

due as (
    select * from {{ ref('endcap__repurchase_due') }}
    where status = 'due' and gap_count > 0
)

select
    lists.retailer,
    contactable.customer_id,
    lists.list_name,
    lists.rank,
    products.product_id,
    products.product_name,
    products.category,
    round(cast(lists.score as double), 6) as score,
    lists.times_bought = 0 as is_new,
    case
        when due.interval_days = 1 then 'Due again: bought about every day'
        when due.interval_days > 1 then 'Due again: bought about every ' || due.interval_days || ' days'
        when lists.times_bought > 1 then 'Bought ' || lists.times_bought || ' times before'
        when lists.times_bought = 1 then 'Bought once before'
        when lists.reason = 'looked_at' then 'Looked at online lately'
        when lists.reason = 'related_products' then 'Goes with their earlier purchases'
        when lists.reason = 'usual_category' then 'Popular among the kinds of product they buy'
        when lists.reason = 'trending' then 'Winning new buyers now'
        when lists.reason = 'similar_customers' then 'Bought by similar customers'
        when lists.reason = 'nearest_buyer' then 'Suits the most similar customer who buys this category'
        when lists.reason = 'best_seller'
            then 'Best seller' || coalesce(' in ' || nullif(contactable.market, 'unspecified'), '')
    end as reason,
    lists.model
from lists
inner join contactable on lists.retailer = contactable.retailer and lists.customer_key = contactable.customer_key
inner join {{ ref('int_endcap__products') }} as products on lists.product_key = products.product_key
left join due
    on
        lists.retailer = due.retailer
        and contactable.customer_id = due.customer_id
        and products.product_id = due.product_id

union all

select
    lists.retailer,
    visitors.customer_id,
    lists.list_name,
    lists.rank,
    products.product_id,
    products.product_name,
    products.category,
    round(cast(lists.score as double), 6) as score,
    true as is_new,
    if(lists.reason = 'looked_at', 'Looked at online lately', 'Best seller') as reason,
    lists.model
from {{ endcap.part_of(ref('int_endcap__next_fits'), 'visitors') }} as lists
inner join {{ ref('int_endcap__next_visitors') }} as visitors on lists.visitor_key = visitors.visitor_key
inner join {{ ref('int_endcap__products') }} as products on lists.product_key = products.product_key
where visitors.is_contactable
