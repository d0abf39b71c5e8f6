{{ config(post_hook="{{ endcap.check_staged('orders') }}") }}

{% set description = 'customer_id, purchased_at, store_id, channel, retailer, region, currency' %}

with input as (
    {{ endcap.read_input('orders') }}
),

-- The lines of an unreadable order take its fault, so it keeps its number.
numbered as (
    select
        *,
        row_number() over same_id as place,
        dense_rank() over same_id as version,
        bool_or(is_cancelled = 'cancelled') over (partition by basket_id, set_aside_as) as was_cancelled
    from input
    window same_id as (partition by basket_id, set_aside_as order by {{ description }}, unreadable_column)
)

select
    basket_id,
    {{ description }},
    unreadable_column,
    unreadable_value,
    was_cancelled as is_cancelled,
    {{ endcap.refuses_contact() }} as refuses_contact,
    case when set_aside_as is null then place end as copy_number,
    case
        when set_aside_as is not null then set_aside_as
        when unreadable_column != 'is_contactable' then 'unreadable_' || unreadable_column
        when basket_id is null then 'missing_basket_id'
        when version > 1
            then {{ endcap.refuse(
                "'orders has different rows for the basket_id ' || basket_id || '. Give it one row for each basket. "
                ~ "If numbers are used again, map basket_id to several columns, such as store and number, in both inputs.'"
            ) }}
        when place > 1 then 'repeated_basket_id'
    end as set_aside_reason
from numbered
