with forecasts as (
    select * from {{ ref('int_endcap__range_forecasts') }}
),

trees as (
    select distinct
        tree_key,
        tree_id,
        level,
        segment,
        category
    from {{ ref('int_endcap__tree_candidates') }}
),

attributes as (
    select
        product_id,
        string_agg(regexp_replace(attribute || '_' || value, '\W', '', 'g'), ' ' order by attribute) as words
    from {{ ref('int_endcap__product_attributes') }}
    where attribute <> 'category'
    group by product_id
),

items as (
    select
        members.item_key,
        members.level,
        members.category,
        members.item_id,
        case members.level
            when 'product' then min(products.subcategory)
            when 'subcategory' then members.item_id
            when 'category' then members.item_id
        end as subcategory,
        concat_ws(' ', members.item_name, min(attributes.words) filter (where members.level = 'product'))
            as description,
        bool_or(products.is_on_sale) as is_on_sale,
        bool_or(earlier.product_key is not null) as was_on_sale,
        coalesce(sum(forecasts.demand order by products.product_key) filter (where products.is_on_sale), 0) as demand,
        bool_or(members.level = 'product' and forecasts.left_as is not distinct from 'delisted') as is_delisted
    from {{ ref('int_endcap__tree_members') }} as members
    inner join {{ ref('int_endcap__range_products') }} as products on members.product_key = products.product_key
    inner join forecasts on products.product_key = forecasts.product_key and not forecasts.is_backtest
    left join forecasts as earlier on products.product_key = earlier.product_key and earlier.is_backtest
    left join attributes on products.product_id = attributes.product_id
    group by members.item_key, members.level, members.category, members.item_id, members.item_name
)

select
    trees.*,
    trees.level = 'product' and trees.segment = 'all' as is_reviewed,
    items.item_key,
    items.item_id,
    leaves.leaf_index,
    coalesce(leaves.customer_count, 0) as customer_count,
    items.subcategory,
    items.description,
    items.is_on_sale,
    items.demand,
    items.is_delisted
from trees
inner join items on trees.level = items.level and trees.category = items.category
left join {{ ref('int_endcap__tree_candidates') }} as leaves
    on trees.tree_key = leaves.tree_key and items.item_key = leaves.item_key
where leaves.leaf_index is not null or items.is_on_sale or items.was_on_sale
