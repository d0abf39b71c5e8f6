with trees as (
    select
        tree_key,
        tree_id,
        count(leaf_index) as leaf_count
    from {{ ref('int_endcap__tree_candidates') }}
    group by all
)

select
    trees.tree_id,
    cast(nodes.node_index - trees.leaf_count as int) as step,
    nodes.left_index,
    nodes.right_index,
    nodes.distance,
    nodes.item_count,
    nodes.cluster_id
from {{ ref('int_endcap__tree_nodes') }} as nodes
inner join trees on nodes.tree_key = trees.tree_key
where nodes.left_index is not null
