{% set attributes = endcap.other_columns('products', has_demo=true) %}

with input as (
    {{ endcap.read_input('products', has_demo=true, extra_columns=dict.fromkeys(attributes, 'id')) }}
),

written as (
    {{ endcap.as_attributes('input', 'product_id', attributes) }}
),

per_product as (
    select
        product_id,
        attribute,
        min(value) as value,
        count(*) > 1 as is_repeated,
        min(value) <> max(value) as varies
    from written
    group by all
),

-- A column that varies among a product's rows, such as the till export's customer or price, does not describe it.
steady as (
    select attribute
    from per_product
    group by attribute
    having count_if(varies) <= 0.1 * count_if(is_repeated)
)

select
    per_product.product_id,
    per_product.attribute,
    per_product.value
from per_product
inner join steady on per_product.attribute = steady.attribute
