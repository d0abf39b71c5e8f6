{% set min_switchers, least_stability = 30, 0.2 %}

with trees as (
    select
        tree_key,
        tree_id,
        category,
        level,
        segment,
        one_customer_in,
        count(leaf_index) as item_count,
        count(left_out_reason) as items_left_out,
        max(case
            when left_out_reason = 'over_max_items' then 'endcap_tree_max_items'
            when left_out_reason = 'over_max_pairs' then 'endcap_tree_max_pairs'
        end) as limit_reached
    from {{ ref('int_endcap__tree_candidates') }}
    group by all
),

buyers as (
    select
        tree_key,
        customer_key,
        min(leaf_index) < max(leaf_index) as buys_several
    from {{ ref('int_endcap__tree_trips') }}
    group by all
),

evidence as (
    select
        tree_key,
        count(*) as customer_count,
        count(*) filter (where buys_several) as multi_item_customer_count
    from buyers
    group by tree_key
),

clusters as (
    select
        tree_key,
        max(cluster_id) as cluster_count
    from {{ ref('int_endcap__tree_nodes') }}
    group by tree_key
),

decisions as (
    select
        tree_key,
        attribute,
        max(left_item_count + right_item_count) as largest_branch
    from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'branches') }} as branches
    where is_explained
    group by all
),

orders as (
    select
        tree_key,
        string_agg(attribute, ', then ' order by largest_branch desc, attribute asc) as decision_order
    from decisions
    group by tree_key
),

first_branches as (
    select
        tree_key,
        arg_max(is_explained, step) as is_explained
    from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'branches') }} as branches
    where least(left_item_count, right_item_count) >= 0.1 * (left_item_count + right_item_count)
    group by tree_key
),

judged as (
    select
        trees.*,
        coalesce(evidence.customer_count, 0) as customer_count,
        coalesce(evidence.multi_item_customer_count, 0) as multi_item_customer_count,
        case
            when trees.item_count = 0 then 'not_built'
            when trees.item_count < 4 or coalesce(evidence.multi_item_customer_count, 0) < {{ min_switchers }}
                then 'thin'
            else 'built'
        end as status
    from trees
    left join evidence on trees.tree_key = evidence.tree_key
)

select
    judged.tree_id,
    judged.category,
    judged.category in (
        select sorted.category from {{ ref('int_endcap__tree_groups') }} as sorted
        where sorted.is_derived
    ) as is_derived,
    judged.level,
    judged.segment,
    {{ endcap.quote_text(endcap.setting('tree_method')) }} as method,
    judged.status,
    case
        when judged.status <> 'built' and everyone.item_count > 0 then everyone.tree_id
        when judged.item_count > 0 then judged.tree_id
    end as use_tree_id,
    nullif(concat_ws(
        ' ',
        case
            when judged.status <> 'built' and judged.segment <> 'all' and everyone.item_count > 0
                then 'Too little data in this segment: use the tree of all customers.'
            when judged.status = 'not_built'
                then 'Too little data: no item reaches endcap_tree_min_customers and endcap_tree_min_quantity.'
            when judged.item_count < 4 then 'Too little data: fewer than four items have enough buyers.'
            when judged.status = 'thin'
                then 'Too little data: fewer than {{ min_switchers }} customers bought two different items.'
            when stability.stability < {{ least_stability }}
                then 'Unstable: two halves of the customers give different clusters.'
        end,
        case
            when judged.status = 'built' and not first_branches.is_explained
                then 'No attribute explains the first large branch.'
        end,
        'Holds only the ' || judged.item_count || ' items with the most buyers (' || judged.limit_reached || ').',
        case
            when judged.one_customer_in > 1
                then 'Grown from one customer in ' || judged.one_customer_in || ' (endcap_tree_max_lines).'
        end
    ), '') as note,
    judged.item_count,
    judged.items_left_out,
    judged.customer_count,
    judged.multi_item_customer_count,
    clusters.cluster_count,
    stability.stability,
    if(coalesce(stability.stability >= {{ least_stability }}, true), orders.decision_order, null) as decision_order,
    walk_away.share as walk_away_share,
    walk_away.source as walk_away_source,
    if(walk_away.source <> 'setting', greatest(walk_away.share - 1.96 * walk_away.standard_error, 0), null)
        as walk_away_low,
    if(walk_away.source <> 'setting', least(walk_away.share + 1.96 * walk_away.standard_error, 1), null)
        as walk_away_high,
    walk_away.standard_error as walk_away_standard_error,
    walk_away.exit_count as walk_away_exit_count
from judged
inner join judged as everyone
    on judged.level = everyone.level and judged.category = everyone.category and everyone.segment = 'all'
left join clusters on judged.tree_key = clusters.tree_key
left join first_branches on judged.tree_key = first_branches.tree_key
left join orders on judged.tree_key = orders.tree_key
left join {{ endcap.part_of(ref('int_endcap__tree_findings'), 'stability') }} as stability
    on judged.tree_key = stability.tree_key and stability.cluster_id is null
left join {{ endcap.part_of(ref('int_endcap__tree_findings'), 'walk_away') }} as walk_away
    on judged.tree_key = walk_away.tree_key
