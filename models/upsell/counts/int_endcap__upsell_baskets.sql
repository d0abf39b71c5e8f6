with baskets as (
    select * from {{ ref('int_endcap__baskets') }}
),

limited as (
    select
        basket_key,
        customer_key,
        purchased_at,
        case
            when is_oversized then 'oversized'
            when
                sum(case when is_oversized then 0 else line_count end) over (
                    order by purchased_at desc nulls last, basket_key desc rows unbounded preceding
                ) > {{ endcap.setting('upsell_max_lines') }}
                then 'over_line_limit'
        end as set_aside_reason
    from baskets
),

extent as (
    select
        min(purchased_at) as first_at,
        date_trunc('second', max(purchased_at)) + interval '1' second as end_at,
        ({{ endcap.epoch('max(purchased_at)') }} - {{ endcap.epoch('min(purchased_at)') }}) / 86400 as days
    from limited
    where set_aside_reason is null
),

-- A period is two weeks, or an eighth of a short history. Whole days suit logs that have dates but no times.
calendar as (
    select
        first_at,
        end_at,
        cast(case
            when days >= 1 then least(ceil(days / 8), 14) * 86400
            when days > 0 then ceil(days / 8 * 86400)
        end as int) as period_seconds
    from extent
)

select
    limited.basket_key,
    limited.customer_key,
    limited.purchased_at,
    limited.set_aside_reason,
    calendar.end_at,
    calendar.period_seconds,
    -- With no dates to go by, every eighth basket stands in for a period.
    coalesce(
        {{ endcap.upsell_period('coalesce(limited.purchased_at, calendar.first_at)', 'calendar') }},
        limited.basket_key % 8
    ) as period,
    coalesce(
        {{ endcap.epoch('calendar.end_at') }} - {{ endcap.epoch('coalesce(limited.purchased_at, calendar.first_at)') }},
        0
    ) / 86400 as age_days
from limited
cross join calendar
