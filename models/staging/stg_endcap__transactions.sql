{{ config(materialized='staged', post_hook="{{ endcap.check_staged('transactions') }}") }}

{% set of_a_basket = ['customer_id', 'purchased_at', 'store_id', 'channel', 'retailer', 'region', 'currency'] %}

with input as (
    {{ endcap.read_input('transactions') }}
),

orders as (
    select * from {{ ref('stg_endcap__orders') }}
    where {{ 'copy_number = 1' if endcap.written_input('orders') else 'false' }}
),

lines as (
    select
        input.basket_id,
        input.product_id,
        input.quantity,
        input.amount,
        input.unit_price,
        {% for column in of_a_basket + ['unreadable_column', 'unreadable_value'] -%}
            coalesce(input.{{ column }}, orders.{{ column }}) as {{ column }},
        {% endfor -%}
        input.set_aside_as,
        input.is_cancelled = 'cancelled' or orders.is_cancelled as is_cancelled,
        {{ endcap.refuses_contact('input.') }} as refuses_contact,
        orders.basket_id is null and {{ endcap.written_input('orders') is not none }} as lacks_order,
        -- Money that goes back with no negative quantity is a refund or a discount. Only its basket shows which.
        coalesce(coalesce(input.amount, input.unit_price) < 0 and coalesce(input.quantity, 1) >= 0, false) as is_credit
    from input
    left join orders on input.basket_id = orders.basket_id
),

filled as (
    select
        *,
        cast(coalesce(quantity, 1) * if(is_credit, -1, 1) as decimal(18, 4)) as units,
        coalesce(amount, {{ endcap.to_decimal('cast(unit_price as double) * coalesce(quantity, 1)', 18, 4) }}) as paid,
        {{ endcap.is_placeholder('customer_id') }} as has_placeholder_id
    from lines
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
    currency,
    is_credit,
    has_placeholder_id,
    refuses_contact,
    unreadable_column,
    unreadable_value,
    case when not has_placeholder_id then customer_id end as customer_id,
    if(units < 0, -abs(paid), paid) as amount,
    case
        when set_aside_as is not null then set_aside_as
        when unreadable_column != 'is_contactable' then 'unreadable_' || unreadable_column
        when purchased_at >= {{ endcap.given_as_of() }} then 'after_as_of'
        when basket_id is null then 'missing_basket_id'
        -- Such as a comment on the receipt. Nothing is lost with it.
        when product_id is null and paid = 0 then 'no_product_or_amount'
        when product_id is null then 'missing_product_id'
        when lacks_order then 'missing_order'
        when is_cancelled then 'cancelled'
        when units = 0 and not is_credit then 'zero_quantity'
        -- Such as a barcode, scanned into the wrong field.
        when abs(units) >= 1000000 then 'implausible_quantity'
        when abs(paid) >= 100000000000 then 'implausible_amount'
    end as set_aside_reason
from filled
