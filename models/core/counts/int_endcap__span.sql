with days as (
    select
        feed,
        day,
        sum(row_count) as row_count,
        min(first_at) as first_at,
        max(last_at) as last_at
    from {{ ref('int_endcap__daily_rows') }}
    group by feed, day
),

gaps as (
    select
        *,
        lag(day) over (partition by feed order by day) as previous_day,
        ({{ endcap.epoch('first_at') }} - lag({{ endcap.epoch('last_at') }}) over (partition by feed order by day))
        / 86400 as gap_days,
        sum(row_count) over (partition by feed order by day desc) as rows_from_here,
        sum(row_count) over (partition by feed) as all_rows
    from days
),

compared as (
    select
        *,
        max(gap_days) over (partition by feed order by day rows between unbounded preceding and 1 preceding)
            as longest_earlier_gap_days
    from gaps
),

-- The newest row sets the default cut-off, so a few mistyped dates would make all the real data look stale.
strays as (
    select
        feed || ' stops on ' || previous_day || ', then has ' || rows_from_here || ' more rows from ' || day
        || '. If their dates are wrong, set endcap_as_of to ' || cast(previous_day + interval '1' day as date)
        || '; if not, set it to a time after them.' as message
    from compared
    where
        {{ endcap.given_as_of() }} is null
        and gap_days > least(greatest(14, 2 * coalesce(longest_earlier_gap_days, 0)), 180)
        and rows_from_here <= if(rows_from_here <= 3, 0.05, 0.01) * all_rows
)

select
    coalesce({{ endcap.given_as_of() }}, date_trunc('second', max(last_at)) + interval '1' second) as as_of,
    min(first_at) filter (where feed = 'transactions') as first_purchased_at,
    max(last_at) filter (where feed = 'transactions') as last_purchased_at,
    min(first_at) filter (where feed = 'events') as first_occurred_at,
    max(last_at) filter (where feed = 'events') as last_occurred_at
from days
having (select count(*) = 0 or {{ endcap.refuse('min(strays.message)') }} from strays)
