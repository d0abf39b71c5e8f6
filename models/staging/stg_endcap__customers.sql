{{ config(post_hook="{{ endcap.check_staged('customers') }}") }}

with input as (
    {{ endcap.read_input('customers', has_demo=true) }}
)

select
    customer_id,
    segment,
    unreadable_column,
    unreadable_value,
    -- One refusal, or one answer that cannot be read, is enough to keep a customer off contact lists.
    bool_and(coalesce(is_contactable, unreadable_column is null)) over (partition by customer_id) as is_contactable,
    case
        when customer_id is null then 'missing_customer_id'
        when {{ endcap.is_placeholder('customer_id') }} then 'placeholder_customer_id'
        when row_number() over (partition by customer_id order by segment nulls last) > 1 then 'repeated_customer_id'
    end as set_aside_reason
from input
