{{ config(tags=['counts']) }}

with impressions as (
    select * from {{ ref('stg_endcap__upsell_impressions') }}
    where set_aside_reason is null and product_id is not null
),

products as (
    select * from {{ ref('int_endcap__products') }}
),

counted as (
    select
        variant,
        coalesce(surface, 'unspecified') as surface,
        product_id,
        count(*) as impression_count,
        count(*) filter (where converted) as sale_count,
        count(distinct unit_id) filter (where converted) as buying_unit_count,
        cast(sum(revenue) as double) as revenue
    from impressions
    group by all
)

select
    counted.variant,
    counted.surface,
    counted.product_id,
    coalesce(products.product_name, counted.product_id) as product_name,
    products.category,
    counted.impression_count,
    counted.sale_count,
    counted.buying_unit_count,
    counted.revenue,
    counted.sale_count
    / nullif(sum(counted.sale_count) over (partition by counted.variant, counted.surface), 0) as sale_share
from counted
left join products on counted.product_id = products.product_id
