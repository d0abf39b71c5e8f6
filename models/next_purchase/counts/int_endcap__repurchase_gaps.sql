-- The sorts below take half the time on two integers. A retailer's customer goes by the key of their first basket, and
-- a category by the negated key of its first product.
with shoppers as (
    select
        retailer,
        customer_key,
        min(basket_key) as shopper_key
    from {{ ref('int_endcap__baskets') }}
    where customer_key is not null
    group by retailer, customer_key
),

baskets as (
    select
        dated.basket_key,
        shoppers.shopper_key,
        cast({{ endcap.epoch('cast(dated.purchased_at as date)') }} / 86400 as int) as day_number
    from {{ ref('int_endcap__baskets') }} as dated
    inner join shoppers on dated.retailer = shoppers.retailer and dated.customer_key = shoppers.customer_key
    where dated.purchased_at is not null
),

categories as (
    select
        category,
        -min(product_key) as item_key
    from {{ ref('int_endcap__products') }}
    where category is not null
    group by category
),

purchases as (
    select
        baskets.shopper_key,
        baskets.day_number,
        {{ endcap.each_of(['bought.product_key', 'categories.item_key']) }} as item_key
    from {{ ref('int_endcap__purchases') }} as bought
    inner join baskets on bought.basket_key = baskets.basket_key
    inner join {{ ref('int_endcap__products') }} as products on bought.product_key = products.product_key
    left join categories on products.category = categories.category
),

gaps as (
    select
        shopper_key,
        item_key,
        day_number - lag(day_number) over (partition by shopper_key, item_key order by day_number) as gap_days
    from purchases
    where item_key is not null
),

-- median() keeps every group's values in memory and cannot spill them, so the middle gaps are found by sorting.
sorted as (
    select
        *,
        row_number() over (partition by shopper_key, item_key order by gap_days) as place,
        count(*) over (
            partition by shopper_key, item_key order by gap_days
            rows between unbounded preceding and unbounded following
        ) as gap_count
    from gaps
    where gap_days > 0 -- orders on one day are one purchase
),

medians as (
    select
        shopper_key,
        item_key,
        max(gap_count) as gap_count,
        avg(gap_days) as median_gap_days
    from sorted
    where 2 * place between gap_count and gap_count + 2
    group by shopper_key, item_key
)

select
    shoppers.retailer,
    shoppers.customer_key,
    case when medians.item_key > 0 then medians.item_key end as product_key,
    categories.category,
    medians.gap_count,
    medians.median_gap_days
from medians
inner join shoppers on medians.shopper_key = shoppers.shopper_key
left join categories on medians.item_key = categories.item_key
