-- The finest 2x2 tables: a brand, a peer group in which someone browsed or bought it, and a history with the brand.
with peer_groups as (
    select * from {{ ref('int_endcap__browse_peer_groups') }}
),

counted as (
    select
        brand,
        peer_group_key,
        history,
        count(*) filter (where has_browsed and has_bought) as browsed_bought,
        count(*) filter (where has_browsed and not has_bought) as browsed_only,
        count(*) filter (where not has_browsed and has_bought) as bought_only,
        count(*) filter (where not has_browsed and not has_bought) as neither
    from {{ ref('int_endcap__browse_touches') }}
    group by brand, peer_group_key, history
),

touched_groups as (
    select
        brand,
        peer_group_key,
        sum(browsed_bought + browsed_only) > 0 as has_browsers,
        sum(browsed_bought + browsed_only + bought_only + neither) as touch_count
    from counted
    group by brand, peer_group_key
    having sum(browsed_bought + browsed_only + bought_only) > 0
),

-- The members with no touch have no history either, and are found by subtraction.
parts as (
    select * from counted
    union all
    select
        touched_groups.brand,
        touched_groups.peer_group_key,
        0 as history,
        0 as browsed_bought,
        0 as browsed_only,
        0 as bought_only,
        peer_groups.customer_count - touched_groups.touch_count as neither
    from touched_groups
    inner join peer_groups on touched_groups.peer_group_key = peer_groups.peer_group_key
    where peer_groups.customer_count != touched_groups.touch_count
),

cells as (
    select
        brand,
        peer_group_key,
        history,
        cast(sum(browsed_bought) as bigint) as browsed_bought,
        cast(sum(browsed_only) as bigint) as browsed_only,
        cast(sum(bought_only) as bigint) as bought_only,
        cast(sum(neither) as bigint) as neither
    from parts
    group by brand, peer_group_key, history
)

select
    cells.*,
    peer_groups.period_key,
    peer_groups.profile_key,
    peer_groups.activity_band,
    peer_groups.has_ordered,
    cast(row_number() over (order by cells.brand, cells.peer_group_key, cells.history) as int) as cell_key,
    touched_groups.has_browsers and not periods.has_gaps as is_summarised
from cells
inner join touched_groups on cells.brand = touched_groups.brand and cells.peer_group_key = touched_groups.peer_group_key
inner join peer_groups on cells.peer_group_key = peer_groups.peer_group_key
inner join {{ ref('int_endcap__browse_periods') }} as periods on peer_groups.period_key = periods.period_key
