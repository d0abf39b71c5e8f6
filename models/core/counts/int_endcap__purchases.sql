{{ config(materialized='view') }}

with movements as (
    select * from {{ ref('int_endcap__movements') }}
),

kept as (
    select
        basket_key,
        product_key,
        min(kept_quantity) as quantity
    from {{ ref('int_endcap__cancellations') }}
    group by all
)

select
    movements.basket_key,
    movements.product_key,
    movements.customer_key,
    movements.purchased_at,
    cast(coalesce(kept.quantity, movements.quantity) as double) as quantity,
    cast(movements.amount as double) * coalesce(cast(kept.quantity as double) / movements.quantity, 1) as amount
from movements
left join kept on movements.basket_key = kept.basket_key and movements.product_key = kept.product_key
where coalesce(kept.quantity, movements.quantity) > 0
