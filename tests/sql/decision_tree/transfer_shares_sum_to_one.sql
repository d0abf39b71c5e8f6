with totals as (
    select
        tree_id,
        from_item_id as item_id,
        sum(share) as share
    from {{ ref('endcap__demand_transfer') }}
    group by all
)

select
    items.tree_id,
    items.item_id,
    totals.share
from {{ endcap.upstream('int_endcap__tree_shelves') }} as items
left join totals on items.tree_id = totals.tree_id and items.item_id = totals.item_id
where (items.is_on_sale or items.leaf_index is not null) and not coalesce(abs(totals.share - 1) < 1e-9, false)
