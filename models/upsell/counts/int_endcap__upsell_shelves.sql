with calendar as (
    select
        max(end_at) as end_at,
        coalesce(max(period_seconds), 0) as period_seconds
    from {{ ref('int_endcap__upsell_baskets') }}
    having count(*) > 0
),

periods as (
    select
        cast(steps.i as int) as period,
        case
            when steps.i = 0 then span.as_of
            else calendar.end_at - steps.i * calendar.period_seconds * interval '1' second
        end as cutoff_at
    from calendar
    cross join {{ ref('int_endcap__span') }} as span
    cross join range(3) as steps (i)
),

cutoffs as (
    select distinct cutoff_at from periods
),

offerable as (
    {{ endcap.offerable_products('cutoffs') }}
)

select
    periods.period,
    offerable.product_key
from periods
inner join offerable on periods.cutoff_at is not distinct from offerable.cutoff_at
