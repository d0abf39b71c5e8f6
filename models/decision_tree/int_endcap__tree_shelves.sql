{% set measure = endcap.setting('tree_review_measure') %}

with trees as (
    select distinct
        tree_key,
        tree_id,
        category
    from {{ ref('int_endcap__tree_leaves') }}
    where level = 'product' and segment = 'all' and is_on_sale
),

on_sale as (
    select
        trees.*,
        products.product_id,
        products.product_name,
        leaves.leaf_index,
        sales.store_count,
        sales.weeks_on_sale,
        sales.units,
        sales.is_launch,
        case when sales.sales < 0 then 0 else sales.sales end as sales,
        case when sales.sales > 0 then sales.units * products.unit_cost end as cost
    from {{ ref('int_endcap__tree_sales') }} as sales
    inner join {{ ref('int_endcap__products') }} as products on sales.product_key = products.product_key
    inner join trees on coalesce(products.category, '(no category)') = trees.category
    left join {{ ref('int_endcap__tree_leaves') }} as leaves
        on trees.tree_key = leaves.tree_key and products.product_id = leaves.item_id
    where sales.is_on_sale
),

-- The category's averages stand in for the odd missing price or cost.
categories as (
    select
        tree_key,
        sum(sales) / nullif(sum(units) filter (where sales is not null), 0) as price,
        1 - sum(cost) / sum(sales) filter (where cost is not null) as margin_rate,
        case
            when {{ measure == 'units' }} or coalesce(sum(sales), 0) = 0 then 'units'
            when {{ measure == 'margin' }} and sum(sales) filter (where cost is not null) >= 0.9 * sum(sales)
                then 'margin'
            else 'sales'
        end as measure
    from on_sale
    group by tree_key
)

select
    on_sale.tree_key,
    on_sale.tree_id,
    on_sale.category,
    on_sale.product_id,
    on_sale.product_name,
    on_sale.leaf_index,
    on_sale.store_count,
    on_sale.weeks_on_sale,
    categories.measure,
    round(
        case
            when categories.measure = 'units' then on_sale.units
            else coalesce(on_sale.sales, on_sale.units * categories.price)
        end / on_sale.weeks_on_sale,
        6
    ) as weekly_demand,
    case
        when categories.measure = 'margin'
            then round(coalesce(1 - on_sale.cost / on_sale.sales, categories.margin_rate), 6)
        else 1
    end as worth,
    case
        when {{ endcap.is_in('on_sale.product_id', endcap.setting('tree_must_keep')) }} then 'must_keep'
        when on_sale.is_launch then 'launch'
    end as protected_as
from on_sale
inner join categories on on_sale.tree_key = categories.tree_key
