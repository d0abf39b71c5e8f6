with purchases as (
    select * from {{ ref('int_endcap__purchases') }}
    where amount > 0
),

last_sales as (
    select
        product_key,
        max(purchased_at) as last_sold_at
    from purchases
    group by product_key
)

select
    purchases.product_key,
    median(purchases.amount) as typical_amount
from purchases
inner join last_sales on purchases.product_key = last_sales.product_key
where {{ endcap.is_recent_sale('purchases.purchased_at', 'last_sales.last_sold_at') }}
group by purchases.product_key
