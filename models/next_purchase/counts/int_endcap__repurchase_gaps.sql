with purchases as (
    select
        baskets.retailer,
        bought.customer_key,
        bought.product_key,
        products.category,
        cast(bought.purchased_at as date) as purchased_on
    from {{ ref('int_endcap__purchases') }} as bought
    inner join {{ ref('int_endcap__baskets') }} as baskets on bought.basket_key = baskets.basket_key
    inner join {{ ref('int_endcap__products') }} as products on bought.product_key = products.product_key
    where bought.customer_key is not null and bought.purchased_at is not null
),

-- Orders on one day are one purchase.
purchase_days as (
    select distinct
        retailer,
        customer_key,
        product_key,
        cast(null as string) as category,
        purchased_on
    from purchases
    union all
    select distinct
        retailer,
        customer_key,
        cast(null as int) as product_key,
        category,
        purchased_on
    from purchases
    where category is not null
),

gaps as (
    select
        *,
        lag(purchased_on) over (
            partition by customer_key, product_key, retailer, category order by purchased_on
        ) as previous_on
    from purchase_days
)

select
    retailer,
    customer_key,
    product_key,
    category,
    count(*) as gap_count,
    median(round(({{ endcap.epoch('purchased_on') }} - {{ endcap.epoch('previous_on') }}) / 86400)) as median_gap_days
from gaps
where previous_on is not null
group by retailer, customer_key, product_key, category
