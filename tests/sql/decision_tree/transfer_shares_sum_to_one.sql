with totals as (
    select
        tree_id,
        from_item_id as item_id,
        sum(share) as share
    from {{ ref('endcap__demand_transfer') }}
    group by all
),

items as (
    select
        tree_id,
        item_id
    from {{ ref('endcap__tree_items') }}
    union distinct
    select
        tree_id,
        product_id as item_id
    from {{ ref('endcap__delist_ranking') }}
)

select
    items.tree_id,
    items.item_id,
    totals.share
from items
left join totals on items.tree_id = totals.tree_id and items.item_id = totals.item_id
where not coalesce(abs(totals.share - 1) < 1e-9, false)
