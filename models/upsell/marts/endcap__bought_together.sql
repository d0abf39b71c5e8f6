with pairs as (
    select * from {{ ref('endcap__product_pairs') }}
),

products as (
    select * from {{ ref('int_endcap__products') }}
),

offerable as (
    select products.* from products
    inner join {{ ref('int_endcap__upsell_shelves') }} as shelves on products.product_key = shelves.product_key
    where shelves.period = 0
),

-- Lift alone favours rare flukes, and confidence alone what is in every basket.
ranked as (
    select
        pairs.*,
        row_number() over (
            partition by pairs.product_id order by pairs.cosine desc, pairs.paired_product_id asc
        ) as rank
    from pairs
    inner join offerable on pairs.paired_product_id = offerable.product_id
    where pairs.lift > 1
)

select
    ranked.product_id,
    cast(ranked.rank as int) as rank,
    products.product_name,
    products.category,
    ranked.paired_product_id,
    paired.product_name as paired_product_name,
    paired.category as paired_category,
    ranked.basket_count,
    ranked.support,
    ranked.confidence,
    ranked.lift,
    ranked.cosine
from ranked
inner join products on ranked.product_id = products.product_id
inner join products as paired on ranked.paired_product_id = paired.product_id
where ranked.rank <= {{ endcap.setting('upsell_list_length') }}
order by ranked.product_id, ranked.rank
