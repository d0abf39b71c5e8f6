-- The table and cell of each touch, for following customers from period to period.
select
    touches.visitor_key,
    cells.cell_key,
    cast(2 * cast(not touches.has_browsed as int) + cast(not touches.has_bought as int) as tinyint) as cell
from {{ ref('int_endcap__browse_touches') }} as touches
inner join {{ ref('int_endcap__browse_cells') }} as cells
    on
        touches.brand = cells.brand
        and touches.peer_group_key = cells.peer_group_key
        and touches.history = cells.history
where cells.is_summarised
