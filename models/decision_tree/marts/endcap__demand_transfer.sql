with items as (
    select * from {{ ref('int_endcap__tree_shelves') }}
)

select
    origins.tree_id,
    origins.item_id as from_item_id,
    destinations.item_id as to_item_id,
    transfers.share,
    transfers.destination_rank,
    walk_away.source as walk_away_source
from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'transfers') }} as transfers
inner join items as origins on transfers.tree_key = origins.tree_key and transfers.from_key = origins.item_key
left join items as destinations
    on transfers.tree_key = destinations.tree_key and transfers.to_key = destinations.item_key
inner join {{ endcap.part_of(ref('int_endcap__tree_findings'), 'walk_away') }} as walk_away
    on transfers.tree_key = walk_away.tree_key
