-- A customer's units of a product are a stack: purchases go on top and returns come off the top. What is left of a
-- purchase is how far the stack has stayed above the level at which that purchase began.

with movements as (
    select * from {{ ref('int_endcap__movements') }}
),

baskets as (
    select * from {{ ref('int_endcap__baskets') }}
),

returned as (
    select distinct
        customer_key,
        product_key
    from movements
    where quantity < 0
),

ordered as (
    select
        movements.*,
        dense_rank() over (order by baskets.retailer, movements.customer_key, movements.product_key) as stack_key,
        -- Purchases come before the returns of the same moment, and an undated return comes last.
        row_number() over (
            partition by baskets.retailer, movements.customer_key, movements.product_key
            order by
                movements.purchased_at is null and movements.quantity < 0 asc,
                movements.purchased_at asc nulls first,
                movements.quantity < 0 asc,
                movements.basket_key asc
        ) as step
    from movements
    inner join returned
        on movements.customer_key = returned.customer_key and movements.product_key = returned.product_key
    inner join baskets on movements.basket_key = baskets.basket_key
),

stacked as (
    select
        *,
        sum(quantity) over (partition by stack_key order by step) as height
    from ordered
),

after_each_return as (
    select
        purchases.basket_key,
        purchases.product_key,
        purchases.quantity,
        later.purchased_at as returned_at,
        greatest(later.height - (purchases.height - purchases.quantity), 0) as kept_quantity
    from stacked as purchases
    inner join stacked as later on purchases.stack_key = later.stack_key and purchases.step < later.step
    where purchases.quantity > 0 and later.quantity < 0 and later.height < purchases.height
)

select
    basket_key,
    product_key,
    quantity as bought_quantity,
    cast(kept_quantity as decimal(18, 4)) as kept_quantity,
    min(returned_at) as returned_at
from after_each_return
group by all
