{{ config(materialized='staged', post_hook="{{ endcap.check_staged('events') }}") }}

with input as (
    {{ endcap.read_input('events') }}
)

select
    customer_id as visitor_id,
    occurred_at,
    event_type,
    product_id,
    brand,
    category,
    unreadable_column,
    unreadable_value,
    case
        when set_aside_as is not null then set_aside_as
        when unreadable_column is not null then 'unreadable_' || unreadable_column
        when occurred_at >= {{ endcap.given_as_of() }} then 'after_as_of'
        when customer_id is null then 'missing_customer_id'
        when occurred_at is null then 'missing_occurred_at'
        when event_type is null then 'missing_event_type'
        when {{ endcap.is_placeholder('customer_id') }} then 'placeholder_customer_id'
    end as set_aside_reason
from input
