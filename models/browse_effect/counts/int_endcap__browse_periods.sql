-- The purchase periods, and how many of their days, or of their exposure period's days, the feeds lack.
{% set length = endcap.browse_period_length() %}

with chosen as (
    select
        outcome,
        case when outcome = 'events' then 'events' else 'transactions' end as feed,
        case when outcome = 'events' then 'purchase' else outcome end as kind
    from {{ ref('int_endcap__browse_outcome') }}
),

coverage as (
    select
        *,
        cast(date_trunc('{{ endcap.setting("browse_period") }}', day) as timestamp) as started_at
    from {{ ref('endcap__coverage') }}
),

view_days as (
    select
        started_at,
        day,
        bool_or(is_gap) as is_gap
    from coverage
    where feed = 'events' and (kind = 'all' or {{ endcap.is_in('kind', endcap.setting('browse_event_types')) }})
    group by started_at, day
),

purchase_days as (
    select
        coverage.started_at,
        coverage.day,
        bool_or(coverage.is_gap) as is_gap
    from coverage
    inner join chosen on coverage.feed = chosen.feed and coverage.kind in ('all', chosen.kind)
    group by coverage.started_at, coverage.day
),

view_periods as (
    select
        started_at,
        started_at + {{ length }} as ended_at,
        count(*) filter (where not is_gap) as whole_day_count
    from view_days
    group by started_at
),

purchase_periods as (
    select
        started_at,
        started_at + {{ length }} as ended_at,
        count(*) filter (where not is_gap) as whole_day_count
    from purchase_days
    group by started_at
),

-- Days before a feed starts or after it ends are gaps too.
gaps as (
    select
        purchases.started_at,
        views.started_at as exposure_started_at,
        1 - purchases.whole_day_count * 86400
        / ({{ endcap.epoch('purchases.ended_at') }} - {{ endcap.epoch('purchases.started_at') }}) as purchase_gap_share,
        1 - views.whole_day_count * 86400
        / ({{ endcap.epoch('views.ended_at') }} - {{ endcap.epoch('views.started_at') }}) as exposure_gap_share
    from purchase_periods as purchases
    inner join view_periods as views
        on purchases.started_at = views.started_at + {{ endcap.browse_lag() }} * {{ length }}
)

select
    {{ endcap.browse_period_key('gaps.started_at') }} as period_key,
    cast(gaps.started_at as date) as period_start,
    cast(gaps.exposure_started_at as date) as exposure_start,
    chosen.outcome,
    gaps.purchase_gap_share,
    gaps.exposure_gap_share,
    greatest(gaps.purchase_gap_share, gaps.exposure_gap_share)
    > {{ endcap.setting('browse_max_gap_share') }} as has_gaps
from gaps
cross join chosen
