with span as (
    select
        as_of,
        first_purchased_at,
        -- Time stops with the feed, so that a late as_of neither ages every purchase nor empties the test period.
        least(as_of, date_trunc('second', last_purchased_at) + interval '1' second) as ended_at
    from {{ ref('int_endcap__span') }}
),

horizon as (
    select
        *,
        ({{ endcap.epoch('ended_at') }} - {{ endcap.epoch('first_purchased_at') }}) / 86400 as span_days,
        cast(least({{ endcap.setting('next_horizon_days') }}, floor(coalesce(span_days, 0) / 4)) as int) as horizon_days
    from span
)

select
    cast(steps.i as int) as cutoff_index,
    horizon.ended_at - cast(steps.i * horizon.horizon_days as int) * interval '1' day as cutoff_at,
    horizon.horizon_days,
    coalesce(horizon.span_days, 0) - steps.i * horizon.horizon_days as history_days
from horizon
cross join range({{ endcap.next_cutoff_count() }}) as steps (i)
where steps.i = 0 or horizon.horizon_days >= 1
