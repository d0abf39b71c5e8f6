-- Who is active in each window, whether they went on to buy, and which of them are sampled.

with windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
    where role != 'skipped'
),

activity as (
    select * from {{ ref('int_endcap__propensity_activity') }}
),

purchases as (
    select * from {{ ref('int_endcap__propensity_purchases') }}
),

visitor_days as (
    select
        customer_id,
        days_back,
        sum(actions) as actions
    from activity
    where days_back <= (select max(windows.days_back + windows.history_days) from windows)
    group by customer_id, days_back
),

active as (
    select
        windows.window_key,
        visitor_days.customer_id,
        -- Capped, so that a robot cannot use up the sample.
        cast(least(sum(visitor_days.actions), 100) as integer) as size
    from visitor_days
    inner join windows
        on visitor_days.days_back between windows.days_back + 1 and windows.days_back + windows.history_days
    group by windows.window_key, visitor_days.customer_id
),

buyers as (
    select distinct
        windows.window_key,
        purchases.customer_id
    from purchases
    inner join windows
        on purchases.purchased_at >= windows.horizon_starts_at and purchases.purchased_at < windows.horizon_ends_at
),

labelled as (
    select
        active.*,
        buyers.customer_id is not null as bought
    from active
    left join buyers on active.window_key = buyers.window_key and active.customer_id = buyers.customer_id
),

totals as (
    select
        window_key,
        bought,
        count(*) as visitor_count,
        sum(size) as total_size
    from labelled
    group by window_key, bought
),

-- Busy visitors are the hard ones to tell apart, so the chance of being drawn grows with activity.
chances as (
    select
        labelled.window_key,
        labelled.customer_id,
        case when windows.role != 'live' then labelled.bought end as bought,
        case
            when totals.visitor_count > windows.rows_per_outcome
                then least(1, windows.rows_per_outcome * labelled.size / totals.total_size)
            else 1
        end as chance,
        -- Steps of the golden ratio draw different visitors in each window.
        ({{ endcap.propensity_draw('labelled.customer_id') }} + windows.days_back * 0.6180339887e0) % 1 as draw
    from labelled
    inner join totals on labelled.window_key = totals.window_key and labelled.bought = totals.bought
    inner join windows on labelled.window_key = windows.window_key
)

select
    window_key,
    customer_id,
    bought,
    1 / chance as sample_weight
from chances
where draw < chance
