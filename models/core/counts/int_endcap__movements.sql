with sales_lines as (
    select * from {{ ref('int_endcap__sales_lines') }}
),

-- A row for each day that a basket touches, so that a number used again every day meets only that day's lines.
spans as (
    select
        *,
        {{ endcap.each_up_to(
            'coalesce(floor(' ~ endcap.epoch('ended_at') ~ ' / 86400)'
            ~ ' - floor(' ~ endcap.epoch('purchased_at') ~ ' / 86400), 0)'
        ) }} as days_on
    from {{ ref('int_endcap__baskets') }}
),

summed as (
    select
        spans.basket_key,
        sales_lines.product_key,
        spans.customer_key,
        spans.purchased_at,
        sum(sales_lines.quantity) as quantity,
        sum(sales_lines.amount) as amount,
        sum(if(sales_lines.is_credit, cast(sales_lines.amount as double), null)) as credit,
        sum(if(sales_lines.is_credit, sales_lines.quantity, null)) as credit_quantity
    from sales_lines
    inner join spans
        on
            sales_lines.basket_id = spans.basket_id
            and sales_lines.retailer = spans.retailer
            and sales_lines.channel is not distinct from spans.channel
            and sales_lines.store_id is not distinct from spans.store_id
            and coalesce(sales_lines.purchased_at between spans.purchased_at and spans.ended_at, true)
            and sales_lines.purchased_on is not distinct from
            cast(spans.purchased_at + spans.days_on * interval '1' day as date)
    group by spans.basket_key, sales_lines.product_key, spans.customer_key, spans.purchased_at
)

select
    basket_key,
    product_key,
    customer_key,
    purchased_at,
    -- A credit of less than the product's own price in this basket is a discount, and takes back no units.
    cast(if(
        quantity > credit_quantity
        and round(credit / credit_quantity, 4) < round((amount - credit) / (quantity - credit_quantity), 4),
        quantity - credit_quantity,
        quantity
    ) as decimal(18, 4)) as quantity,
    cast(amount as decimal(18, 4)) as amount
from summed
