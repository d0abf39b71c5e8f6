select
    shelves.tree_id,
    shelves.product_id,
    shelves.product_name,
    shelves.category,
    steps.delist_rank,
    shelves.protected_as,
    shelves.leaf_index is not null as is_in_tree,
    shelves.measure,
    shelves.store_count,
    shelves.weeks_on_sale,
    shelves.weekly_demand * shelves.worth as weekly_value,
    shelves.weekly_demand * shelves.worth / shelves.store_count as value_per_store_week,
    steps.worth_lost as weekly_loss,
    steps.worth_lost / shelves.store_count as loss_per_store_week
from {{ ref('int_endcap__tree_shelves') }} as shelves
left join {{ ref('int_endcap__delist_steps') }} as steps on shelves.product_id = steps.product_id
