with sales_lines as (
    select * from {{ ref('int_endcap__sales_lines') }}
),

baskets as (
    select * from {{ ref('int_endcap__baskets') }}
)

select
    baskets.basket_key,
    sales_lines.product_key,
    min(baskets.customer_key) as customer_key,
    min(baskets.purchased_at) as purchased_at,
    cast(sum(sales_lines.quantity) as decimal(18, 4)) as quantity,
    cast(sum(sales_lines.amount) as decimal(18, 4)) as amount
from sales_lines
inner join baskets
    on
        sales_lines.basket_id = baskets.basket_id
        and sales_lines.retailer = baskets.retailer
        and sales_lines.channel is not distinct from baskets.channel
        and sales_lines.store_id is not distinct from baskets.store_id
        and sales_lines.purchased_on is not distinct from cast(baskets.purchased_at as date)
group by baskets.basket_key, sales_lines.product_key
