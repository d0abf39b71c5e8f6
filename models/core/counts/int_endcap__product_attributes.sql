with products as (
    select * from {{ ref('int_endcap__products') }}
),

attributes as (
    select * from {{ ref('stg_endcap__product_attributes') }}
)

{% for column in ['category', 'subcategory', 'brand', 'supplier'] %}
    select
        product_id,
        '{{ column }}' as attribute,
        {{ column }} as value
    from products
    where {{ column }} is not null

    union all
{% endfor %}

select
    attributes.product_id,
    attributes.attribute,
    attributes.value
from attributes
inner join products on attributes.product_id = products.product_id
