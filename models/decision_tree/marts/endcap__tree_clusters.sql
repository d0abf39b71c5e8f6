with leaves as (
    select
        candidates.*,
        nodes.cluster_id,
        count(*) over (partition by nodes.tree_key) as tree_size,
        count(*) over (partition by nodes.tree_key, nodes.cluster_id) as cluster_size
    from {{ ref('int_endcap__tree_candidates') }} as candidates
    inner join {{ ref('int_endcap__tree_nodes') }} as nodes
        on candidates.tree_key = nodes.tree_key and candidates.leaf_index = nodes.node_index
),

value_shares as (
    select
        leaves.tree_key,
        leaves.cluster_id,
        attributes.attribute || ': ' || attributes.value as mark,
        count(*) / leaves.cluster_size as share_inside,
        (sum(count(*)) over (partition by leaves.tree_key, attributes.attribute, attributes.value) - count(*))
        / nullif(leaves.tree_size - leaves.cluster_size, 0) as share_outside
    from leaves
    inner join {{ ref('int_endcap__tree_attributes') }} as attributes
        on leaves.tree_key = attributes.tree_key and leaves.leaf_index = attributes.leaf_index
    group by
        leaves.tree_key, leaves.tree_size, leaves.cluster_id, leaves.cluster_size,
        attributes.attribute, attributes.value
),

labels as (
    select
        tree_key,
        cluster_id,
        array_to_string(list(mark order by share_outside - share_inside, mark)[1:2], '; ') as label
    from value_shares
    where share_inside > 0.5 and share_inside - share_outside >= 0.4
    group by all
)

select
    leaves.tree_id,
    leaves.cluster_id,
    labels.label,
    first(leaves.item_name order by leaves.customer_count desc, leaves.item_id asc) as top_item_name,
    count(*) as item_count,
    round(sum(leaves.quantity), 6) as quantity,
    stability.stability
from leaves
left join labels on leaves.tree_key = labels.tree_key and leaves.cluster_id = labels.cluster_id
left join {{ endcap.part_of(ref('int_endcap__tree_findings'), 'stability') }} as stability
    on leaves.tree_key = stability.tree_key and leaves.cluster_id = stability.cluster_id
group by all
