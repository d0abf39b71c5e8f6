-- The products input may be the till export itself, whose other columns mostly describe a line, an order or a person.
{% set personal_header = [
    'e.?mail|address|street|post.?code|^zip|recipient|customer|buyer|billing|ship.?to|shipping.?(name|city|company|zip)',
    '(first|last|full|sur).?name|(^|[^a-z])(phone|mobile|tel(ephone)?).?(no|number)?$',
    'message|comment|engrav|personali[sz]|(^|gift|order|delivery).?notes?$',
] | join('|') %}
{% set personal_value = '\\S@\\S+\\.[A-Za-z]|' ~ endcap.declared('stg_endcap__sources').get('phone_number') %}

with input as (
    {{ endcap.read_input('products') }}
),

products as (
    select
        product_id,
        count(*) as row_count
    from input
    where product_id is not null
    group by product_id
),

entries as (
    select
        product_id,
        {{ endcap.each_in('attributes') }} as entry
    from input
),

per_product as (
    select
        entries.product_id,
        entries.entry['name'] as attribute,
        products.row_count,
        min(entries.entry['value']) as value,
        -- A blank counts against a value, or a message on one order in a hundred would seem steady.
        min(entries.entry['value']) = max(entries.entry['value']) and 2 * count(*) > products.row_count as is_steady
    from entries
    inner join products on entries.product_id = products.product_id
    where entries.entry['value'] is not null
    group by entries.product_id, entries.entry['name'], products.row_count
),

shape as (
    select 2 * sum(if(row_count > 1, row_count, 0)) > sum(row_count) as is_till_export
    from products
),

-- One row shows nothing, so in a till export a column must hold steady on the products that sold again and again.
describing as (
    select per_product.attribute
    from per_product
    cross join shape
    where not {{ endcap.matches('lower(per_product.attribute)', personal_header) }}
    group by per_product.attribute, shape.is_till_export
    having
        not shape.is_till_export
        or (
            count_if(not per_product.is_steady) <= 0.1 * count_if(per_product.row_count > 1)
            and count_if(per_product.is_steady and per_product.row_count > 1) > 0
        )
)

select
    per_product.product_id,
    per_product.attribute,
    per_product.value
from per_product
inner join describing on per_product.attribute = describing.attribute
cross join shape
where
    (per_product.is_steady or not shape.is_till_export)
    and not {{ endcap.matches('per_product.value', personal_value) }}
