{{ config(post_hook="{{ endcap.check_staged('identities') }}") }}

with input as (
    {{ endcap.read_input('identities') }}
),

checked as (
    select
        *,
        case
            when set_aside_as is not null then set_aside_as
            when unreadable_column = 'linked_at' then 'unreadable_linked_at'
            when linked_at >= {{ endcap.given_as_of() }} then 'after_as_of'
            when visitor_id is null then 'missing_id'
            when customer_id is null then 'visitor_with_no_customer'
            when {{ endcap.is_placeholder('customer_id') }} then 'placeholder_customer_id'
        end as fault
    from input
)

select
    visitor_id,
    customer_id,
    linked_at,
    unreadable_column,
    unreadable_value,
    case
        when fault is not null then fault
        when
            min(customer_id) over (partition by visitor_id, fault)
            <> max(customer_id) over (partition by visitor_id, fault)
            then 'visitor_with_several_customers'
        when row_number() over (partition by visitor_id, fault order by linked_at nulls last) > 1 then 'repeated_link'
    end as set_aside_reason
from checked
