with leaves as (
    select * from {{ ref('int_endcap__tree_leaves') }}
)

select
    origins.tree_id,
    origins.item_id as from_item_id,
    destinations.item_id as to_item_id,
    transfers.share,
    transfers.destination_rank,
    walk_away.walk_away_source
from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'transfers') }} as transfers
inner join leaves as origins on transfers.tree_key = origins.tree_key and transfers.from_index = origins.leaf_index
left join leaves as destinations
    on transfers.tree_key = destinations.tree_key and transfers.to_index = destinations.leaf_index
inner join {{ endcap.part_of(ref('int_endcap__tree_findings'), 'walk_away') }} as walk_away
    on transfers.tree_key = walk_away.tree_key
