with products as (
    select * from {{ ref('int_endcap__products') }}
),

attributes as (
    select * from {{ ref('stg_endcap__product_attributes') }}
)

{{ endcap.as_attributes('products', 'product_id', ['category', 'subcategory', 'brand', 'supplier']) }}

union all

select
    attributes.product_id,
    attributes.attribute,
    attributes.value
from attributes
inner join products on attributes.product_id = products.product_id
