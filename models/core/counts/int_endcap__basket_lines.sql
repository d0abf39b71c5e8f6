{{ config(materialized='view') }}

with movements as (
    select * from {{ ref('int_endcap__movements') }}
),

cancelled as (
    select * from {{ ref('int_endcap__cancellations') }}
    where kept_quantity = 0
)

select
    movements.basket_key,
    movements.product_key,
    movements.customer_key,
    movements.purchased_at,
    cast(movements.quantity as double) as quantity,
    cast(movements.amount as double) as amount,
    cancelled.returned_at as cancelled_at
from movements
left join cancelled on movements.basket_key = cancelled.basket_key and movements.product_key = cancelled.product_key
-- An undated return is known at every cut-off.
where movements.quantity > 0 and (cancelled.basket_key is null or cancelled.returned_at is not null)
