{{ config(materialized='view') }}

with events as (
    select * from {{ ref('stg_endcap__events') }}
),

visitors as (
    select * from {{ ref('int_endcap__visitors') }}
),

catalogue as (
    select * from {{ ref('stg_endcap__products') }}
    where set_aside_reason is null
),

respellings as (
    select * from {{ ref('int_endcap__event_respellings') }}
)

select
    events.visitor_id,
    visitors.visitor_key,
    visitors.customer_id,
    visitors.is_linked,
    events.occurred_at,
    events.event_type,
    events.product_id,
    -- The catalogue's spelling comes first, as it is the one that till lines carry.
    coalesce(catalogue.brand, brands.spelling, events.brand) as brand,
    coalesce(catalogue.category, categories.spelling, events.category) as category
from events
inner join visitors on events.visitor_id = visitors.visitor_id
left join catalogue on events.product_id = catalogue.product_id
left join respellings as brands on events.brand = brands.written and brands.attribute = 'brand'
left join respellings as categories on events.category = categories.written and categories.attribute = 'category'
-- DuckDB expects each filter to keep a fifth. After two, it would take the events for the smaller side of a join.
where if(events.set_aside_reason is null, not {{ endcap.is_non_merchandise_event('events', 'catalogue') }}, false)
