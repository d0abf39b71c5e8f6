{% set measure = endcap.setting('tree_review_measure') %}

with sold as (
    select
        product_key,
        max(weeks_ago) + 1 as weeks_since_first_sale,
        {{ endcap.is_recent_sale('max(last_sold_at)', 'max(max(last_sold_at)) over ()') }} as is_selling,
        sum(cast(units as decimal(18, 4))) filter (where weeks_ago < 52 and sales is not null) as priced_units,
        sum(cast(sales as decimal(18, 4))) filter (where weeks_ago < 52) as sales
    from {{ ref('int_endcap__range_weeks') }}
    group by product_key
),

products as (
    select
        products.* exclude (products.category),
        sorted.category,
        sold.* exclude (sold.product_key),
        case when sold.sales > 0 then sold.priced_units * products.unit_cost end as cost
    from {{ ref('int_endcap__products') }} as products
    inner join {{ ref('int_endcap__tree_groups') }} as sorted on products.product_key = sorted.product_key
    left join sold on products.product_key = sold.product_key
),

-- The category's averages stand in for the odd missing price or cost.
categories as (
    select
        category,
        sum(sales) / nullif(sum(priced_units), 0) as price,
        1 - sum(cost order by product_key) / sum(sales) filter (where cost is not null) as margin_rate,
        case
            when {{ measure == 'units' }} or coalesce(sum(sales), 0) <= 0 then 'units'
            when {{ measure == 'margin' }} and sum(sales) filter (where cost is not null) >= 0.9 * sum(sales)
                then 'margin'
            else 'sales'
        end as measure
    from products
    group by category
)

select
    products.product_key,
    products.product_id,
    products.product_name,
    products.category,
    products.subcategory,
    categories.measure,
    dense_rank() over (order by products.category, products.subcategory) - 1 as subcategory_key,
    dense_rank() over (order by products.category, products.subcategory, products.brand, products.supplier)
        as family_key,
    coalesce(products.is_available, products.is_selling, false) as is_on_sale,
    least(coalesce(products.weeks_since_first_sale, 1), {{ endcap.setting('tree_recent_weeks') }}) as weeks_on_sale,
    date_diff('day', products.launched_at, span.last_purchased_at) as days_since_launch,
    {{ endcap.is_in('products.product_id', endcap.setting('tree_must_keep')) }} as must_keep,
    coalesce(products.sales / nullif(products.priced_units, 0), categories.price) as price,
    case
        when categories.measure = 'margin'
            then round(coalesce(1 - products.cost / products.sales, categories.margin_rate), 6)
        else 1
    end as worth,
    coalesce(buyers.store_count, 1) as store_count,
    coalesce(buyers.store_reach, 1) as store_reach,
    coalesce(buyers.buyer_count, 0) as buyer_count,
    coalesce(buyers.exclusive_buyer_count, 0) as exclusive_buyer_count,
    buyers.high_value_share
from products
inner join categories on products.category = categories.category
left join {{ ref('int_endcap__range_buyers') }} as buyers on products.product_key = buyers.product_key
cross join {{ ref('int_endcap__span') }} as span
