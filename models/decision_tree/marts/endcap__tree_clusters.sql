with clusters as (
    select
        candidates.tree_key,
        candidates.tree_id,
        nodes.cluster_id,
        count(*) as item_count,
        round(sum(candidates.quantity), 6) as quantity,
        first(candidates.item_name order by candidates.customer_count desc, candidates.item_id asc) as top_item_name
    from {{ ref('int_endcap__tree_candidates') }} as candidates
    inner join {{ ref('int_endcap__tree_nodes') }} as nodes
        on candidates.tree_key = nodes.tree_key and candidates.leaf_index = nodes.node_index
    group by all
)

select
    clusters.tree_id,
    clusters.cluster_id,
    labels.label,
    clusters.top_item_name,
    clusters.item_count,
    clusters.quantity,
    stability.stability
from clusters
left join {{ ref('int_endcap__tree_labels') }} as labels
    on clusters.tree_key = labels.tree_key and clusters.cluster_id = labels.cluster_id
left join {{ ref('int_endcap__tree_stability') }} as stability
    on clusters.tree_key = stability.tree_key and clusters.cluster_id = stability.cluster_id
