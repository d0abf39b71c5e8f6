-- The latest baskets, up to endcap_upsell_max_lines. Counting by day first lets the days be ranked in parallel.
with baskets as (
    select
        *,
        cast(purchased_at as date) as day
    from {{ ref('int_endcap__baskets') }}
    where {{ endcap.is_paired_basket() }}
),

days as (
    select
        day,
        sum(sum(line_count)) over (order by day desc nulls last) - sum(line_count) as later_lines
    from baskets
    group by day
),

counted as (
    select
        baskets.basket_key,
        baskets.customer_key,
        baskets.purchased_at,
        days.later_lines + sum(baskets.line_count) over (
            partition by baskets.day
            order by baskets.purchased_at desc, baskets.basket_key desc rows unbounded preceding
        ) as lines_from_here
    from baskets
    inner join days on baskets.day is not distinct from days.day
    where days.later_lines < {{ endcap.setting('upsell_max_lines') }}
),

limited as (
    select * from counted
    where lines_from_here <= {{ endcap.setting('upsell_max_lines') }}
),

extent as (
    select
        min(purchased_at) as first_at,
        date_trunc('second', max(purchased_at)) + interval '1' second as end_at,
        ({{ endcap.epoch('max(purchased_at)') }} - {{ endcap.epoch('min(purchased_at)') }}) / 86400 as days
    from limited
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
