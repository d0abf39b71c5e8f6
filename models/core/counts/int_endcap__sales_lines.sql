{{ config(materialized='view') }}

select
    transactions.basket_id,
    coalesce(transactions.retailer, 'unspecified') as retailer,
    transactions.channel,
    transactions.store_id,
    transactions.region,
    transactions.customer_id,
    transactions.purchased_at,
    transactions.quantity,
    transactions.amount,
    transactions.is_credit,
    products.product_key,
    cast(transactions.purchased_at as date) as purchased_on
from {{ ref('stg_endcap__transactions') }} as transactions
inner join {{ ref('int_endcap__products') }} as products on transactions.product_id = products.product_id
where transactions.set_aside_reason is null
