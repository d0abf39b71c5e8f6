{{ config(materialized='staged', post_hook="{{ endcap.check_staged('transactions', 'purchased_at') }}") }}

with input as (
    {{ endcap.read_input('transactions', has_demo=true) }}
),

filled as (
    select
        *,
        -- Without a quantity, only a negative amount shows a return.
        cast(coalesce(quantity, case when amount < 0 then -1 else 1 end) as decimal(18, 4)) as units,
        {{ endcap.is_placeholder('customer_id') }} as has_placeholder_id
    from input
)

select
    basket_id,
    product_id,
    purchased_at,
    units as quantity,
    store_id,
    channel,
    retailer,
    region,
    has_placeholder_id,
    unreadable_column,
    unreadable_value,
    case when not has_placeholder_id then customer_id end as customer_id,
    coalesce(amount, {{ endcap.to_decimal('cast(unit_price as double) * units', 18, 4) }}) as amount,
    case
        when unreadable_column is not null then 'unreadable_' || unreadable_column
        when purchased_at >= {{ endcap.given_as_of() }} then 'after_as_of'
        when basket_id is null then 'missing_basket_id'
        when product_id is null then 'missing_product_id'
        when is_cancelled then 'cancelled'
        when units = 0 then 'zero_quantity'
    end as set_aside_reason
from filled
