-- The events, aggregated once for every window. Slot 1 is the half hour before as_of, and slot 48 ends day 1.
{%- set lookback_days = endcap.setting('propensity_lookback_days') %}

with events as (
    select * from {{ ref('int_endcap__propensity_events') }}
),

span as (
    select * from {{ ref('int_endcap__span') }}
),

-- One day more than any feature covers, to see whether its first visit had already begun.
reach as (
    select min(cutoff_at - (greatest(history_days, {{ lookback_days }}) + 1) * interval '1' day) as starts_at
    from {{ ref('int_endcap__propensity_windows') }}
    where design != 'outlook'
),

slots as (
    select
        events.history_key,
        {{ endcap.propensity_steps_back('events.occurred_at', 'span.as_of', seconds=1800) }} as slot,
        cast(floor({{ endcap.epoch('events.occurred_at') }} / 3600) as integer) as clock_hour,
        {%- for step in ['view', 'category_view', 'cart', 'checkout', 'purchase'] %}
            cast(count(*) filter (where events.event_type = '{{ step }}') as integer) as {{ step }}s,
        {%- endfor %}
        cast(count(*) as integer) as actions
    from events
    cross join span
    where events.occurred_at >= (select reach.starts_at from reach)
    group by all
),

sequenced as (
    select
        *,
        lead(slot) over newest_first as previous_slot,
        max(case when purchases > 0 then slot end) over newest_first as next_purchase_slot
    from slots
    window newest_first as (partition by history_key order by slot asc, purchases desc, clock_hour asc)
)

select
    history_key,
    slot,
    cast(ceil(slot / 48) as integer) as days_back,
    -- From Monday's first hour. 1 January 1970 was a Thursday.
    cast(((clock_hour + 72) % 168 + 168) % 168 as smallint) as hour_of_week,
    actions,
    views,
    category_views,
    carts,
    checkouts,
    purchases,
    coalesce(next_purchase_slot, 0) as next_purchase_slot,
    coalesce(previous_slot > slot, true) as starts_slot,
    coalesce(previous_slot > slot + 1, true) as starts_visit,
    coalesce(ceil(previous_slot / 48) > ceil(slot / 48), true) as starts_day
from sequenced
