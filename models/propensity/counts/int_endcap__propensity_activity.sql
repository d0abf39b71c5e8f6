-- The events, aggregated once for every window and feature. Slot 1 is the half hour before as_of, slot 48 ends day 1.

with events as (
    select * from {{ ref('int_endcap__events') }}
),

span as (
    select * from {{ ref('int_endcap__span') }}
),

slots as (
    select
        events.customer_id,
        cast(ceil(({{ endcap.epoch('span.as_of') }} - {{ endcap.epoch('events.occurred_at') }}) / 1800) as integer)
            as slot,
        cast(floor({{ endcap.epoch('events.occurred_at') }} / 3600) as integer) as clock_hour,
        events.category,
        {%- for step in ['view', 'category_view', 'cart', 'checkout', 'purchase'] %}
            cast(count(*) filter (where events.event_type = '{{ step }}') as integer) as {{ step }}s,
        {%- endfor %}
        cast(count(*) as integer) as actions
    from events
    cross join span
    group by all
),

sequenced as (
    select
        *,
        lead(slot) over newest_first as previous_slot,
        max(case when purchases > 0 then slot end) over newest_first as next_purchase_slot
    from slots
    window newest_first as (partition by customer_id order by slot asc, purchases desc, clock_hour asc, category asc)
)

select
    customer_id,
    slot,
    cast(ceil(slot / 48) as integer) as days_back,
    cast(clock_hour % 24 as tinyint) as hour_of_day,
    cast((floor(clock_hour / 24) + 3) % 7 as tinyint) as day_of_week,
    category,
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
