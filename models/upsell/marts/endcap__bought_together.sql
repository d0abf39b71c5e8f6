{{ config(tags=['counts']) }}

with best as (
    select * from {{ ref('int_endcap__best_pairs') }}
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
