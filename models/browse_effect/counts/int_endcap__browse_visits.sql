-- The peer group of each visitor who was active in a period's exposure period.
select
    spells.visitor_key,
    peer_groups.peer_group_key
from {{ ref('int_endcap__browse_spells') }} as spells
inner join {{ ref('int_endcap__browse_peer_groups') }} as peer_groups
    on
        spells.first_period_key = peer_groups.period_key
        and spells.profile_key = peer_groups.profile_key
        and spells.activity_band = peer_groups.activity_band
        and spells.has_ordered = peer_groups.has_ordered
where spells.activity_band > 0
