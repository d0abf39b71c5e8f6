{{ config(tags=['counts']) }}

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
    left join {{ endcap.guarded_products() }} as held on products.product_key = held.product_key
    left join {{ endcap.guarded_products() }} as offered on paired.product_key = offered.product_key
    where
        pairs.lift > 1
        and shelves.period = 0
        and (offered.restricted_kind is null or offered.restricted_kind = held.restricted_kind)
),

-- The search for a pair's shoppers starts from its rarer product.
best as (
    select
        *,
        case when confidence > cosine then product_key else paired_product_key end as rarer_key,
        case when confidence > cosine then paired_product_key else product_key end as commoner_key
    from ranked
    where rank <= {{ endcap.setting('upsell_list_length') }}
),

products as (
    select * from {{ ref('int_endcap__products') }}
),

pairs as (
    select distinct
        rarer_key,
        commoner_key
    from best
),

firsts as (
    select * from {{ ref('int_endcap__purchases') }}
    where {{ endcap.is_paired_basket() }}
),

-- Left joins and one late filter fix the order: with inner joins DuckDB pairs every two lines of a basket first.
shoppers as (
    select
        pairs.rarer_key,
        pairs.commoner_key,
        count(distinct coalesce(firsts.customer_key, -firsts.basket_key)) as shopper_count
    from firsts
    left join pairs on firsts.product_key = pairs.rarer_key
    left join {{ ref('int_endcap__purchases') }} as seconds
        on firsts.basket_key = seconds.basket_key and pairs.commoner_key = seconds.product_key
    where coalesce(firsts.product_key = pairs.rarer_key and pairs.commoner_key = seconds.product_key, false)
    group by pairs.rarer_key, pairs.commoner_key
)

select
    products.product_id,
    cast(best.rank as int) as rank,
    products.product_name,
    products.category,
    paired.product_id as paired_product_id,
    paired.product_name as paired_product_name,
    paired.category as paired_category,
    best.basket_count,
    shoppers.shopper_count,
    best.support,
    best.confidence,
    best.lift,
    best.cosine
from best
inner join shoppers on best.rarer_key = shoppers.rarer_key and best.commoner_key = shoppers.commoner_key
inner join products on best.product_key = products.product_key
inner join products as paired on best.paired_product_key = paired.product_key
order by products.product_id, best.rank
