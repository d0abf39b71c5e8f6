{{ config(post_hook="{{ endcap.check_staged('customers') }}") }}

with input as (
    {{ endcap.read_input('customers') }}
),

answered as (
    select
        customer_id,
        segment,
        unreadable_column,
        unreadable_value,
        set_aside_as,
        not {{ endcap.refuses_contact() }} as is_contactable
    from input
),

marked as (
    {{ endcap.mark_repeats('answered', 'customer_id') }}
),

numbered as (
    select
        customer_id,
        segment,
        unreadable_column,
        unreadable_value,
        set_aside_as,
        is_contactable,
        1 as copy_number
    from marked
    where not is_repeated

    union all

    select
        customer_id,
        segment,
        unreadable_column,
        unreadable_value,
        set_aside_as,
        -- One refusal is enough to keep a customer off contact lists.
        bool_and(is_contactable) over (partition by customer_id) as is_contactable,
        row_number() over (partition by customer_id order by segment nulls last) as copy_number
    from marked
    where is_repeated
)

select
    customer_id,
    segment,
    unreadable_column,
    unreadable_value,
    is_contactable,
    case
        when set_aside_as is not null then set_aside_as
        when customer_id is null then 'missing_customer_id'
        when {{ endcap.is_placeholder('customer_id') }} then 'placeholder_customer_id'
        when copy_number > 1 then 'repeated_customer_id'
    end as set_aside_reason
from numbered
