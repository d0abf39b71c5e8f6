with trees as (
    select distinct
        tree_key,
        tree_id
    from {{ ref('int_endcap__tree_candidates') }}
)

select
    trees.tree_id,
    branches.step,
    branches.left_item_count,
    branches.right_item_count,
    branches.is_explained,
    case
        when branches.is_explained
            then branches.attribute || ': ' || branches.left_values || ' versus ' || branches.right_values
        else 'No attribute explains this branch.'
    end as description,
    branches.attribute,
    branches.left_values,
    branches.right_values,
    branches.score,
    branches.p_value,
    branches.second_attribute,
    branches.second_score
from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'branches') }} as branches
inner join trees on branches.tree_key = trees.tree_key
