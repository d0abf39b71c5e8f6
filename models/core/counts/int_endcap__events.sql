{{ config(materialized='view') }}

with events as (
    select * from {{ ref('stg_endcap__events') }}
    where set_aside_reason is null
),

visitors as (
    select * from {{ ref('int_endcap__visitors') }}
),

catalogue as (
    select * from {{ ref('stg_endcap__products') }}
    where set_aside_reason is null
)

select
    visitors.customer_id,
    visitors.is_linked,
    events.occurred_at,
    events.event_type,
    events.product_id,
    -- The catalogue's spelling comes first, as it is the one that till lines carry.
    coalesce(catalogue.brand, events.brand) as brand,
    coalesce(catalogue.category, events.category) as category
from events
inner join visitors on events.visitor_id = visitors.visitor_id
left join catalogue on events.product_id = catalogue.product_id
where not {{ endcap.is_non_merchandise_event('events', 'catalogue') }}
