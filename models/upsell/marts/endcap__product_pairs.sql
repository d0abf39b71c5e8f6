{{ config(tags=['counts']) }}

with products as (
    select * from {{ ref('int_endcap__products') }}
),

contents as (
    select
        basket_key,
        product_key as item_key
    from {{ ref('int_endcap__purchases') }}
    where {{ endcap.is_paired_basket() }}
),

pairs as (
    {{ endcap.count_pairs('contents', parts=8) }}
)

select
    products.product_id,
    paired.product_id as paired_product_id,
    pairs.basket_count,
    pairs.support,
    pairs.confidence,
    pairs.lift,
    pairs.cosine
from pairs
inner join products on pairs.item_key = products.product_key
inner join products as paired on pairs.paired_item_key = paired.product_key
