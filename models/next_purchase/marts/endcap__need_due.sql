select
    chances.retailer,
    shoppers.customer_id,
    products.category,
    coalesce(products.subcategory, products.category) as need,
    cast(cutoffs.cutoff_at - to_seconds(round(cast(chances.days_since_last as double) * 86400)) as date)
        as last_bought_on,
    if(coalesce({{ endcap.is_due('chances.probability', 'chances.rank') }}, false), 'due', 'not_yet') as status,
    round(cast(chances.probability as double), 6) as probability,
    chances.rank,
    products.product_id,
    products.product_name
from {{ endcap.part_of(ref('int_endcap__next_fits'), 'due_needs') }} as chances
inner join {{ ref('int_endcap__next_shoppers') }} as shoppers
    on chances.retailer = shoppers.retailer and chances.customer_key = shoppers.customer_key
inner join {{ ref('int_endcap__products') }} as products on chances.product_key = products.product_key
inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs on shoppers.cutoff_index = cutoffs.cutoff_index
where shoppers.cutoff_index = 0 and shoppers.is_contactable and cutoffs.cutoff_at is not null
