with sales as (
    select
        cutoff_index,
        retailer,
        product_key,
        max(days_on_sale) as days_on_sale,
        {% for days in [2, 7, 28, 90] -%}
            cast(sum(sales_{{ days }}_days) as double) as sales_{{ days }}_days,
        {% endfor -%}
        cast(sum(tiny_basket_sales) as double) as tiny_basket_sales,
        cast(sum(log_price_total) as double) / nullif(sum(priced_sales), 0) as log_price,
        case
            when sum(recent_priced_sales) > 0.001
                then cast(sum(recent_log_price_total) as double) / sum(recent_priced_sales)
        end as recent_log_price
    from {{ ref('int_endcap__next_sales') }}
    group by cutoff_index, retailer, product_key
),

offerable_at as (
    {{ endcap.offerable_products(ref('int_endcap__next_cutoffs')) }}
),

offerable as (
    select
        cutoffs.cutoff_index,
        offerable_at.product_key
    from offerable_at
    inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs
        on offerable_at.cutoff_at is not distinct from cutoffs.cutoff_at
),

scores as (
    select * from {{ ref('int_endcap__repurchase_scores') }}
)

select
    sales.*,
    products.product_name,
    products.category,
    products.subcategory,
    products.brand,
    products.supplier,
    offerable.product_key is not null as is_offerable,
    guarded.restricted_kind,
    product_scores.repurchase_score,
    category_scores.repurchase_score as category_repurchase_score
from sales
inner join {{ ref('int_endcap__products') }} as products on sales.product_key = products.product_key
left join offerable on sales.cutoff_index = offerable.cutoff_index and sales.product_key = offerable.product_key
left join {{ endcap.guarded_products() }} as guarded on sales.product_key = guarded.product_key
left join scores as product_scores
    on
        sales.cutoff_index = product_scores.cutoff_index
        and sales.retailer = product_scores.retailer
        and sales.product_key = product_scores.product_key
left join scores as category_scores
    on
        sales.cutoff_index = category_scores.cutoff_index
        and sales.retailer = category_scores.retailer
        and products.category = category_scores.category
        and category_scores.level = 'category'
