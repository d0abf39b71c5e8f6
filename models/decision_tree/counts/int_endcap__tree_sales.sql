{% set window_days = 7 * endcap.setting('tree_recent_weeks') %}

with baskets as (
    select
        baskets.basket_key,
        min(baskets.basket_key) over (partition by baskets.retailer, baskets.store_id) as store_key,
        floor({{ endcap.epoch('span.last_purchased_at') }} / 86400)
        - floor({{ endcap.epoch('baskets.purchased_at') }} / 86400) as days_ago
    from {{ ref('int_endcap__baskets') }} as baskets
    cross join {{ ref('int_endcap__span') }} as span
    where {{ endcap.is_tree_store('baskets') }}
),

lines as (
    select
        purchases.product_key,
        purchases.quantity,
        purchases.amount,
        purchases.purchased_at,
        baskets.store_key,
        baskets.days_ago,
        -- Undated lines count as recent only where nothing is dated.
        coalesce(baskets.days_ago < {{ window_days }}, span.last_purchased_at is null) as is_recent
    from {{ ref('int_endcap__purchases') }} as purchases
    inner join baskets on purchases.basket_key = baskets.basket_key
    cross join {{ ref('int_endcap__span') }} as span
),

in_stores as (
    select
        product_key,
        store_key,
        max(days_ago) + 1 as days_since_first_sale,
        max(purchased_at) as last_sold_at,
        count_if(is_recent) as sale_count,
        sum(case when is_recent then quantity end) as units,
        sum(case when is_recent then amount end) as sales
    from lines
    group by all
),

shop as (
    select
        max(days_since_first_sale) as history_days,
        max(last_sold_at) as last_sold_at,
        count(distinct case when sale_count > 0 then store_key end) as store_count
    from in_stores
),

first_sales as (
    select
        product_key,
        max(days_since_first_sale) as days_since_first_sale
    from in_stores
    group by product_key
),

-- A store's first sale marks the day it stocked the product only where sales there are frequent.
spells as (
    select
        in_stores.*,
        least({{ window_days }}, coalesce(
            case
                when in_stores.sale_count >= 10 then in_stores.days_since_first_sale
                else first_sales.days_since_first_sale
            end,
            7
        )) as days_on_sale
    from in_stores
    inner join first_sales on in_stores.product_key = first_sales.product_key
),

sold as (
    select
        product_key,
        max(days_since_first_sale) as days_since_first_sale,
        max(last_sold_at) as last_sold_at,
        sum(sale_count) as sale_count,
        count_if(sale_count > 0) as selling_stores,
        count_if(sale_count = 1) as one_sale_stores,
        avg(case when sale_count > 0 then days_on_sale end) as days_on_sale,
        sum(units) as units,
        sum(sales) as sales
    from spells
    group by product_key
)

select
    products.product_key,
    coalesce(
        products.is_available,
        sold.product_key is not null and {{ endcap.is_recent_sale('sold.last_sold_at', 'shop.last_sold_at') }}
    ) as is_on_sale,
    coalesce(
        sold.days_since_first_sale <= {{ endcap.setting('tree_launch_days') }}
        and 2 * sold.days_since_first_sale < shop.history_days,
        sold.product_key is null
    ) as is_launch,
    -- Good and Turing: the share of sales that are a store's only one tells how many stores stock it and sold none.
    cast(greatest(1, least(shop.store_count, coalesce(
        sold.selling_stores / nullif(1 - sold.one_sale_stores / nullif(sold.sale_count, 0), 0), shop.store_count
    ))) as double) as store_count,
    cast(greatest(coalesce(sold.days_on_sale, {{ window_days }}), 7) as double) / 7 as weeks_on_sale,
    round(coalesce(sold.units, 0), 6) as units,
    round(sold.sales, 6) as sales
from {{ ref('int_endcap__products') }} as products
left join sold on products.product_key = sold.product_key
cross join shop
