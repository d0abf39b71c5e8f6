select
    candidates.tree_id,
    candidates.item_id,
    candidates.item_name,
    candidates.category,
    candidates.level,
    candidates.segment,
    candidates.leaf_index,
    nodes.leaf_position,
    nodes.cluster_id,
    candidates.customer_count,
    candidates.quantity
from {{ ref('int_endcap__tree_candidates') }} as candidates
inner join {{ ref('int_endcap__tree_nodes') }} as nodes
    on candidates.tree_key = nodes.tree_key and candidates.leaf_index = nodes.node_index
