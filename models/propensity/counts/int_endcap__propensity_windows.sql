{%- set max_windows = endcap.setting('propensity_max_windows') -%}
{%- set training_rows = endcap.setting('propensity_training_rows') -%}
{%- set horizon_days = endcap.setting('propensity_horizon_days') -%}
{%- set with_stores = endcap.setting('propensity_store_purchases') -%}

-- The outlook's time stops with the tills' feed, so that a late as_of does not make every customer look lapsed.
with spans as (
    select
        'events' as feed,
        first_occurred_at as starts_at,
        as_of as ends_at
    from {{ ref('int_endcap__span') }}
    union all
    select
        'transactions' as feed,
        first_purchased_at as starts_at,
        least(as_of, date_trunc('day', last_purchased_at) + interval '1' day) as ends_at
    from {{ ref('int_endcap__span') }}
    where (select count(baskets.customer_key) > 0 from {{ ref('int_endcap__baskets') }} as baskets)
),

coverage as (
    select * from {{ ref('int_endcap__coverage') }}
),

-- The shapes of window: the visitors', the outlook's and, for the study, the thesis's three.
designs as (
    select
        'in_use' as design,
        'events' as feed,
        {{ endcap.setting('propensity_history_days') }} as history_days,
        {{ endcap.setting('propensity_cooldown_hours') }} as cooldown_hours,
        {{ horizon_days }} as horizon_days,
        {{ endcap.setting('propensity_step_days') or (horizon_days + 6) // 7 }} as step_days
    union all
    select
        'outlook' as design,
        'transactions' as feed,
        0 as history_days,
        0 as cooldown_hours,
        {{ endcap.setting('outlook_days') }} as horizon_days,
        {{ (endcap.setting('outlook_days') + 3) // 4 }} as step_days
    union all
    select thesis.*
    from (
        values
        ('thesis_1', 'events', 14, 1, 7, 7),
        ('thesis_2', 'events', 28, 2, 14, 14),
        ('thesis_3', 'events', 56, 4, 28, 28)
    ) as thesis (design, feed, history_days, cooldown_hours, horizon_days, step_days)
    where {{ endcap.setting('propensity_study') }}
),

outcome_days as (
    select
        *,
        least(expected_count, avg(row_count) over (partition by feed, kind)) as usual_count,
        sum(if(row_count > 0, 1, 0)) over (partition by feed, kind order by day) as busy_days_so_far
    from coverage
    where kind = 'all' or (feed = 'events' and kind = 'purchase')
),

-- In a small shop one empty day can be chance, but a run of them that should have held ten rows cannot.
judged_days as (
    select
        feed,
        day,
        is_gap or (
            row_count = 0
            and sum(if(row_count = 0, usual_count, 0)) over (partition by feed, kind, busy_days_so_far) >= 10
        ) as is_missing
    from outcome_days
),

-- Days on which a purchase would have been seen.
logged_days as (
    select
        spans.feed,
        cast(judged_days.day as timestamp) as starts_at
    from judged_days
    inner join spans on judged_days.feed = spans.feed or ({{ with_stores }} and spans.feed = 'events')
    group by spans.feed, judged_days.day
    having
        not bool_or(judged_days.is_missing)
        and count(distinct judged_days.feed) >= if({{ with_stores }} and spans.feed = 'events', 2, 1)
),

-- Whole days back, so that every cut-off falls at the time of day of the live one.
steps as (
    select
        designs.*,
        cast(ceil(designs.cooldown_hours / 24) + designs.horizon_days + t.i * designs.step_days as integer) as days_back
    from designs
    cross join range({{ max_windows + 365 }}) as t (i)
    union all
    select
        *,
        0 as days_back
    from designs
    where design in ('in_use', 'outlook')
),

periods as (
    select
        steps.design,
        steps.feed,
        steps.history_days,
        steps.horizon_days,
        steps.days_back,
        spans.ends_at - steps.days_back * interval '1' day as cutoff_at,
        spans.ends_at + (steps.cooldown_hours - 24 * steps.days_back) * interval '1' hour as horizon_starts_at,
        spans.ends_at + (steps.cooldown_hours + 24 * (steps.horizon_days - steps.days_back)) * interval '1' hour
            as horizon_ends_at
    from steps
    inner join spans on steps.feed = spans.feed and spans.ends_at - steps.days_back * interval '1' day > spans.starts_at
),

covered as (
    select
        periods.*,
        coalesce(sum(case when logged_days.starts_at is not null then round(
            {{ endcap.epoch("least(periods.horizon_ends_at, logged_days.starts_at + interval '1' day)") }}
            - {{ endcap.epoch('greatest(periods.horizon_starts_at, logged_days.starts_at)') }}
        ) end), 0) / 86400 / max(periods.horizon_days) as logged_share
    from periods
    left join logged_days
        on
            periods.feed = logged_days.feed
            and periods.days_back > 0
            and periods.horizon_ends_at > logged_days.starts_at
            and periods.horizon_starts_at < logged_days.starts_at + interval '1' day
    group by all
),

judged as (
    select
        *,
        days_back > 0 and round(logged_share, 4) >= {{ endcap.setting('propensity_min_coverage') }} as is_usable
    from covered
),

numbered as (
    select
        *,
        sum(if(is_usable, 1, 0)) over (partition by design order by days_back) as usable_so_far
    from judged
),

-- The newest usable window appears twice: in full to test on, and sampled to train the live model.
roles as (
    select
        *,
        case when days_back = 0 then 'live' when is_usable then 'training' else 'skipped' end as role
    from numbered
    where usable_so_far < {{ max_windows }} or (usable_so_far = {{ max_windows }} and is_usable)
    union all
    select
        *,
        'test' as role
    from numbered
    where is_usable and usable_so_far = 1
)

select
    cast(row_number() over (order by design, days_back, role) as integer) as window_key,
    design,
    role,
    days_back,
    history_days,
    cutoff_at,
    horizon_starts_at,
    horizon_ends_at,
    case when role != 'live' then round(logged_share, 4) end as logged_share,
    case role
        when 'training' then {{ training_rows }} / count(*) over (partition by design, role)
        when 'test' then if(design = 'outlook', 10000, 250000)
    end as rows_per_outcome
from roles
