-- The paper's 2x2 tables, for each brand and period in which anyone browsed or bought. Under "adjusted" the one
-- stratum is the whole population. The "neither" cell is what remains of the stratum.
with cells as (
    select * from {{ ref('int_endcap__browse_cells') }}
),

profiles as (
    select * from {{ ref('int_endcap__browse_profiles') }}
    where stratum is not null
),

populations as (
    select
        peer_groups.period_key,
        profiles.stratified_by,
        profiles.stratum,
        sum(peer_groups.customer_count) as customer_count
    from {{ ref('int_endcap__browse_peer_groups') }} as peer_groups
    inner join profiles on peer_groups.profile_key = profiles.profile_key
    group by all
),

brand_periods as (
    select distinct
        brand,
        period_key
    from cells
),

touched as (
    select
        cells.brand,
        cells.period_key,
        profiles.stratified_by,
        profiles.stratum,
        sum(cells.browsed_bought) as browsed_bought,
        sum(cells.browsed_only) as browsed_only,
        sum(cells.bought_only) as bought_only
    from cells
    inner join profiles on cells.profile_key = profiles.profile_key
    group by all
)

select
    brand_periods.brand,
    populations.period_key,
    populations.stratified_by,
    populations.stratum,
    cast(coalesce(touched.browsed_bought, 0) as bigint) as browsed_bought,
    cast(coalesce(touched.browsed_only, 0) as bigint) as browsed_only,
    cast(coalesce(touched.bought_only, 0) as bigint) as bought_only,
    cast(
        populations.customer_count - coalesce(touched.browsed_bought + touched.browsed_only + touched.bought_only, 0)
        as bigint
    ) as neither
from brand_periods
inner join populations on brand_periods.period_key = populations.period_key
left join touched
    on
        brand_periods.brand = touched.brand
        and populations.period_key = touched.period_key
        and populations.stratified_by = touched.stratified_by
        and populations.stratum = touched.stratum
