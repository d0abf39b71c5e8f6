with on_sale as (
    select
        members.item_key,
        bool_or(sales.is_on_sale) as is_on_sale
    from {{ ref('int_endcap__tree_members') }} as members
    inner join {{ ref('int_endcap__tree_sales') }} as sales on members.product_key = sales.product_key
    group by members.item_key
)

select
    candidates.tree_key,
    candidates.tree_id,
    candidates.level,
    candidates.segment,
    candidates.category,
    candidates.item_id,
    candidates.leaf_index,
    candidates.customer_count,
    on_sale.is_on_sale
from {{ ref('int_endcap__tree_candidates') }} as candidates
inner join on_sale on candidates.item_key = on_sale.item_key
where candidates.leaf_index is not null
