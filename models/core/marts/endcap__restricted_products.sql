select
    products.product_id,
    products.product_name,
    products.category,
    products.subcategory,
    restrictions.kind,
    restrictions.is_given,
    restrictions.promoted_to
from {{ ref('int_endcap__restrictions') }} as restrictions
inner join {{ ref('int_endcap__products') }} as products on restrictions.product_key = products.product_key
order by restrictions.kind, products.product_id
