with by_kind as (
    select
        feed,
        kind,
        day,
        row_count
    from {{ ref('int_endcap__daily_rows') }}
),

daily_rows as (
    select * from by_kind
    where kind is not null

    union all

    select
        feed,
        'all' as kind,
        day,
        cast(sum(row_count) as bigint) as row_count
    from by_kind
    group by feed, day
),

span as (
    select * from {{ ref('int_endcap__span') }}
),

kinds as (
    select distinct
        feed,
        kind,
        min(day) over (partition by feed) as first_day
    from daily_rows
),

lengths as (
    select
        kinds.*,
        span.as_of,
        ceil(({{ endcap.epoch('span.as_of') }} - {{ endcap.epoch('kinds.first_day') }}) / 86400) as day_count
    from kinds
    cross join span
),

days as (
    select
        *,
        {{ endcap.each_up_to('least(day_count, 50000) - 1') }} as i
    from lengths
),

calendar as (
    select
        feed,
        kind,
        cast(cast(first_day as timestamp) + i * interval '1' day as date) as day,
        cast(first_day as timestamp) + (i + 1) * interval '1' day > as_of as is_unfinished
    from days
),

counted as (
    select
        calendar.*,
        coalesce(daily_rows.row_count, 0) as row_count,
        count(daily_rows.day) over (partition by calendar.feed, calendar.kind order by calendar.day) as busy_day,
        count(daily_rows.day) over (
            partition by calendar.feed, calendar.kind, date_trunc('week', calendar.day)
        ) > 0 as is_in_busy_week
    from calendar
    left join daily_rows
        on calendar.feed = daily_rows.feed and calendar.kind = daily_rows.kind and calendar.day = daily_rows.day
),

anchors as (
    select distinct
        feed,
        kind,
        busy_day
    from counted
),

neighbours as (
    select
        anchors.*,
        anchors.busy_day + offsets.i as near_day
    from anchors
    cross join range(-45, 46) as offsets (i)
),

-- The usual level is taken over the nearest days that have rows, so that a long gap cannot become the norm.
levels as (
    select
        neighbours.feed,
        neighbours.kind,
        neighbours.busy_day,
        median(near.row_count) as usual_count
    from neighbours
    inner join counted as near
        on neighbours.feed = near.feed and neighbours.kind = near.kind and neighbours.near_day = near.busy_day
    where near.row_count > 0
    group by all
),

levelled as (
    select
        counted.*,
        levels.usual_count
    from counted
    inner join levels
        on counted.feed = levels.feed and counted.kind = levels.kind and counted.busy_day = levels.busy_day
),

-- A shop that closes on Saturdays is not missing them. Shops close and websites do not, so with under three weeks to
-- go by, an empty weekday is a gap for events alone.
weekdays as (
    select
        feed,
        kind,
        dayofweek(day) as day_of_week,
        case when count(*) >= 3 or feed = 'transactions' then median(row_count / usual_count) end as weekday_share
    from levelled
    where is_in_busy_week
    group by feed, kind, dayofweek(day)
),

expected as (
    select
        levelled.*,
        cast(levelled.usual_count * coalesce(weekdays.weekday_share, 1) as double) as expected_count
    from levelled
    left join weekdays
        on
            levelled.feed = weekdays.feed
            and levelled.kind = weekdays.kind
            and dayofweek(levelled.day) = weekdays.day_of_week
)

select
    feed,
    kind,
    day,
    row_count,
    expected_count,
    -- Under ten rows a day, an empty one can be chance.
    expected_count >= 10 and row_count < 0.2 * expected_count and not is_unfinished as is_gap
from expected
