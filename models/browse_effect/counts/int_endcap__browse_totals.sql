-- Each brand's tables summed over the periods without gaps. A brand with no such period keeps its rows, as zeros.
select
    tables.brand,
    tables.stratified_by,
    tables.stratum,
    count(*) filter (where not periods.has_gaps) as period_count,
    cast(sum(case when periods.has_gaps then 0 else tables.browsed_bought end) as bigint) as browsed_bought,
    cast(sum(case when periods.has_gaps then 0 else tables.browsed_only end) as bigint) as browsed_only,
    cast(sum(case when periods.has_gaps then 0 else tables.bought_only end) as bigint) as bought_only,
    cast(sum(case when periods.has_gaps then 0 else tables.neither end) as bigint) as neither
from {{ ref('int_endcap__browse_tables') }} as tables
inner join {{ ref('int_endcap__browse_periods') }} as periods on tables.period_key = periods.period_key
group by tables.brand, tables.stratified_by, tables.stratum
