-- Lift alone favours rare flukes, and confidence alone what is in every basket.
with ranked as (
    select
        products.product_key,
        paired.product_key as paired_product_key,
        pairs.basket_count,
        pairs.support,
        pairs.confidence,
        pairs.lift,
        pairs.cosine,
        row_number() over (partition by products.product_key order by pairs.cosine desc, paired.product_key asc) as rank
    from {{ ref('endcap__product_pairs') }} as pairs
    inner join {{ ref('int_endcap__products') }} as products on pairs.product_id = products.product_id
    inner join {{ ref('int_endcap__products') }} as paired on pairs.paired_product_id = paired.product_id
    inner join {{ ref('int_endcap__upsell_shelves') }} as shelves on paired.product_key = shelves.product_key
    where pairs.lift > 1 and shelves.period = 0
)

select
    *,
    case when confidence > cosine then product_key else paired_product_key end as rarer_key,
    case when confidence > cosine then paired_product_key else product_key end as commoner_key
from ranked
where rank <= {{ endcap.setting('upsell_list_length') }}
