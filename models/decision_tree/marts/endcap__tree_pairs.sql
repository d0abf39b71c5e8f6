with leaves as (
    select * from {{ ref('int_endcap__tree_candidates') }}
)

select
    a.tree_id,
    a.item_id as a_item_id,
    b.item_id as b_item_id,
    pairs.baskets_neither,
    pairs.baskets_b_only,
    pairs.baskets_a_only,
    pairs.baskets_both,
    pairs.shared_customers,
    pairs.switches_a_to_b,
    pairs.switches_b_to_a,
    pairs.basket_q,
    pairs.customer_q,
    pairs.adjusted_q,
    pairs.is_undefined,
    pairs.baskets_neither + pairs.baskets_b_only + pairs.baskets_a_only + pairs.baskets_both
    < {{ endcap.setting('tree_min_pair_baskets') }} as is_thin
from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'pairs') }} as pairs
-- Every pair has its leaves. With inner joins DuckDB may pair all the items of a category first.
left join leaves as a on pairs.tree_key = a.tree_key and pairs.a_index = a.leaf_index
left join leaves as b on pairs.tree_key = b.tree_key and pairs.b_index = b.leaf_index
