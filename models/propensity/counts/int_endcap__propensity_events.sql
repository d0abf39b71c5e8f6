{{ config(materialized='view') }}

select
    histories.history_key,
    events.occurred_at,
    events.event_type,
    events.category
from {{ ref('int_endcap__events') }} as events
inner join {{ ref('int_endcap__propensity_histories') }} as histories on events.visitor_id = histories.visitor_id
where
    coalesce(events.occurred_at >= histories.from_at, true)
    and coalesce(events.occurred_at < histories.until_at, true)
