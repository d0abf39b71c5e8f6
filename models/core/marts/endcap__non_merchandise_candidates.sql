{% set charges = [
    'postage|shipping|(^|day )carriage|delivery|freight|carrier bag|bag charge',
    'gift ?card|voucher|coupon|discount|deposit',
    'fees?|bank charges?|surcharge|commission|adjust(ment)?|bad debt',
    'fuel|gasoline|petrol|diesel',
] | join('|') %}

with products as (
    select * from {{ ref('int_endcap__products') }}
),

sales as (
    select
        product_key,
        count(*) as basket_count,
        avg(quantity) as mean_quantity
    from {{ ref('int_endcap__movements') }}
    group by product_key
),

judged as (
    select
        products.product_id,
        products.product_name,
        products.category,
        sales.basket_count,
        case
            when {{ endcap.matches(
                "lower(concat_ws(' ', products.product_name, products.category, products.subcategory))",
                '\\b(' ~ charges ~ ')\\b'
            ) }} then 'Its name or category suggests a charge, not a product.'
            when sales.basket_count >= 10 and sales.mean_quantity >= 1000
                then 'Its quantities are in the thousands, as for fuel.'
        end as reason
    from products
    inner join sales on products.product_key = sales.product_key
)

select
    product_id,
    product_name,
    category,
    basket_count,
    reason
from judged
where reason is not null
