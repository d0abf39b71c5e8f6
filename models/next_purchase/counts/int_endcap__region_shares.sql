with regional_retailers as (
    select retailer
    from {{ ref('int_endcap__baskets') }}
    group by retailer
    having min(region) <> max(region)
),

purchases as (
    select
        baskets.retailer,
        baskets.region,
        coalesce(baskets.customer_key, -baskets.basket_key) as shopper_key,
        bought.product_key,
        products.category
    from {{ ref('int_endcap__purchases') }} as bought
    inner join {{ ref('int_endcap__baskets') }} as baskets on bought.basket_key = baskets.basket_key
    inner join regional_retailers on baskets.retailer = regional_retailers.retailer
    inner join {{ ref('int_endcap__products') }} as products on bought.product_key = products.product_key
),

-- One shopper's lines are not independent, so the variance of a share needs sums of squares by shopper.
shoppers as (
    select
        retailer,
        region,
        shopper_key,
        count(*) as line_count
    from purchases
    group by retailer, region, shopper_key
),

regions as (
    select
        retailer,
        region,
        sum(line_count) as region_lines,
        sum(line_count * line_count) as region_squares
    from shoppers
    group by retailer, region
),

shopper_products as (
    select
        retailer,
        region,
        shopper_key,
        category,
        product_key,
        count(*) as line_count
    from purchases
    group by retailer, region, shopper_key, category, product_key
),

shopper_items as (
    select * from shopper_products
    union all
    select
        retailer,
        region,
        shopper_key,
        category,
        null as product_key,
        sum(line_count) as line_count
    from shopper_products
    where category is not null
    group by retailer, region, shopper_key, category
),

items as (
    select
        shopper_items.retailer,
        shopper_items.region,
        shopper_items.category,
        shopper_items.product_key,
        count(*) as shopper_count,
        sum(shopper_items.line_count) as item_lines,
        sum(shopper_items.line_count * shopper_items.line_count) as item_squares,
        sum(shopper_items.line_count * shoppers.line_count) as cross_products
    from shopper_items
    inner join shoppers
        on
            shopper_items.retailer = shoppers.retailer
            and shopper_items.region = shoppers.region
            and shopper_items.shopper_key = shoppers.shopper_key
    group by all
),

retailers as (
    select
        retailer,
        sum(region_lines) as all_lines,
        sum(region_squares) as all_squares
    from regions
    group by retailer
)

select
    items.retailer,
    items.region,
    items.category,
    items.product_key,
    cast(items.shopper_count as bigint) as shopper_count,
    {% for total in ['item_lines', 'item_squares', 'cross_products'] -%}
        cast(items.{{ total }} as double) as {{ total }},
        cast((sum(items.{{ total }}) over same_item) - items.{{ total }} as double) as rest_{{ total }},
    {% endfor -%}
    cast(regions.region_lines as double) as all_lines,
    cast(regions.region_squares as double) as all_squares,
    cast(retailers.all_lines - regions.region_lines as double) as rest_all_lines,
    cast(retailers.all_squares - regions.region_squares as double) as rest_all_squares
from items
inner join regions on items.retailer = regions.retailer and items.region = regions.region
inner join retailers on items.retailer = retailers.retailer
window same_item as (partition by items.retailer, items.category, items.product_key)
