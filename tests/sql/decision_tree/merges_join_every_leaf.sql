with leaves as (
    select
        tree_id,
        count(*) as leaf_count,
        max(leaf_index) as last_index
    from {{ endcap.upstream('int_endcap__tree_candidates') }}
    where leaf_index is not null
    group by tree_id
),

linkages as (
    select
        tree_id,
        count(*) as merge_count,
        max(item_count) as root_size
    from {{ ref('endcap__tree_merges') }}
    group by tree_id
)

select leaves.tree_id
from leaves
left join linkages on leaves.tree_id = linkages.tree_id
where
    leaves.last_index <> leaves.leaf_count - 1
    or coalesce(linkages.merge_count, 0) <> leaves.leaf_count - 1
    or coalesce(linkages.root_size, 1) <> leaves.leaf_count
