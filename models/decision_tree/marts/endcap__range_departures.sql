with products as (
    select * from {{ ref('int_endcap__range_products') }}
)

select
    products.product_id,
    products.product_name,
    products.category,
    forecasts.left_as,
    successors.product_id as successor_id,
    successors.product_name as successor_name
from {{ ref('int_endcap__range_forecasts') }} as forecasts
inner join products on forecasts.product_key = products.product_key
left join products as successors on forecasts.successor_key = successors.product_key
where forecasts.left_as is not null and exists (select 1 from {{ ref('int_endcap__tree_shelves') }})
