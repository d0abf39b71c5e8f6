with leaves as (
    select * from {{ ref('int_endcap__tree_candidates') }}
)

select
    a.tree_id,
    a.item_id as a_item_id,
    b.item_id as b_item_id,
    counts.baskets_neither,
    counts.baskets_b_only,
    counts.baskets_a_only,
    counts.baskets_both,
    counts.shared_customers,
    scores.switches_a_to_b,
    scores.switches_b_to_a,
    scores.basket_q,
    scores.customer_q,
    scores.adjusted_q,
    scores.is_undefined,
    counts.baskets_neither + counts.baskets_b_only + counts.baskets_a_only + counts.baskets_both
    < {{ endcap.setting('tree_min_pair_baskets') }} as is_thin
from {{ ref('int_endcap__tree_pair_counts') }} as counts
inner join {{ ref('int_endcap__tree_pair_scores') }} as scores
    on counts.tree_key = scores.tree_key and counts.a_index = scores.a_index and counts.b_index = scores.b_index
inner join leaves as a on counts.tree_key = a.tree_key and counts.a_index = a.leaf_index
inner join leaves as b on counts.tree_key = b.tree_key and counts.b_index = b.leaf_index
