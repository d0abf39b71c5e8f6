-- Who is active in each window, whether they went on to buy, and which of them are sampled.

with windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
    where role != 'skipped' and design != 'outlook'
),

purchases as (
    select * from {{ ref('int_endcap__propensity_purchases') }}
),

visitors as (
    select
        history_key,
        bool_or(is_live) as is_live,
        bool_or(is_past) as is_past,
        {{ endcap.draw('min(customer_id)') }} as draw
    from {{ ref('int_endcap__propensity_histories') }}
    group by history_key
),

active as (
    select
        days.window_key,
        activity.history_key,
        -- Capped, so that a robot cannot use up the sample.
        cast(least(sum(activity.actions), 100) as integer) as size
    from {{ ref('int_endcap__propensity_activity') }} as activity
    inner join {{ ref('int_endcap__propensity_history_days') }} as days on activity.days_back = days.days_back
    group by days.window_key, activity.history_key
),

buyers as (
    select distinct
        windows.window_key,
        purchases.history_key
    from purchases
    inner join windows
        on purchases.purchased_at >= windows.horizon_starts_at and purchases.purchased_at < windows.horizon_ends_at
),

labelled as (
    select
        active.*,
        visitors.draw,
        buyers.history_key is not null as bought
    from active
    inner join windows on active.window_key = windows.window_key
    inner join visitors on active.history_key = visitors.history_key
    left join buyers on active.window_key = buyers.window_key and active.history_key = buyers.history_key
    where if(windows.role = 'live', visitors.is_live, visitors.is_past)
),

totals as (
    select
        window_key,
        bought,
        count(*) as visitor_count,
        cast(sum(size) as double) as total_size
    from labelled
    group by window_key, bought
),

-- Busy visitors are the hard ones to tell apart, so the chance of being drawn grows with activity.
chances as (
    select
        labelled.window_key,
        labelled.history_key,
        case when windows.role != 'live' then labelled.bought end as bought,
        case
            when totals.visitor_count > windows.rows_per_outcome
                then least(1, windows.rows_per_outcome * labelled.size / totals.total_size)
            else 1
        end as chance,
        -- Steps of the golden ratio draw different visitors in each window.
        (labelled.draw + windows.days_back * 0.6180339887e0) % 1 as draw
    from labelled
    inner join totals on labelled.window_key = totals.window_key and labelled.bought = totals.bought
    inner join windows on labelled.window_key = windows.window_key
)

select
    {{ endcap.propensity_example_key('window_key', 'history_key') }} as example_key,
    window_key,
    history_key,
    bought,
    1 / chance as sample_weight
from chances
where draw < chance
