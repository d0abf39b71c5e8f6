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
    from {{ ref('int_endcap__coverage') }}
),

days as (
    select
        sides.side,
        coverage.started_at,
        coverage.day,
        bool_or(coverage.is_gap) as is_gap
    from coverage
    cross join chosen
    cross join (values ('views'), ('purchases')) as sides (side)
    where
        (sides.side = 'purchases' and coverage.feed = chosen.feed and coverage.kind in ('all', chosen.kind))
        or (
            sides.side = 'views'
            and coverage.feed = 'events'
            and {{ endcap.is_in('coverage.kind', ['all'] + endcap.setting('browse_event_types')) }}
        )
    group by sides.side, coverage.started_at, coverage.day
),

periods as (
    select
        side,
        started_at,
        started_at + {{ length }} as ended_at,
        count(*) filter (where not is_gap) as whole_day_count
    from days
    group by side, started_at
),

-- Days before a feed starts or after it ends are gaps too.
shares as (
    select
        side,
        started_at,
        1 - whole_day_count * 86400 / ({{ endcap.epoch('ended_at') }} - {{ endcap.epoch('started_at') }}) as gap_share
    from periods
),

gaps as (
    select
        purchases.started_at,
        views.started_at as exposure_started_at,
        purchases.gap_share as purchase_gap_share,
        views.gap_share as exposure_gap_share
    from shares as purchases
    inner join shares as views on purchases.started_at = views.started_at + {{ endcap.browse_lag() }} * {{ length }}
    where purchases.side = 'purchases' and views.side = 'views'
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
