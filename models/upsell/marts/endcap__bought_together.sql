{{ config(tags=['counts']) }}

with pairs as (
    select * from {{ ref('endcap__product_pairs') }}
),

products as (
    select * from {{ ref('int_endcap__products') }}
),

shelves as (
    select * from {{ ref('int_endcap__upsell_shelves') }}
),

purchases as (
    select * from {{ ref('int_endcap__purchases') }}
    where {{ endcap.is_paired_basket() }}
),

-- Lift alone favours rare flukes, and confidence alone what is in every basket.
ranked as (
    select
        pairs.*,
        products.product_key,
        paired.product_key as paired_product_key,
        row_number() over (partition by products.product_key order by pairs.cosine desc, paired.product_key asc) as rank
    from pairs
    inner join products on pairs.product_id = products.product_id
    inner join products as paired on pairs.paired_product_id = paired.product_id
    inner join shelves on paired.product_key = shelves.product_key and shelves.period = 0
    where pairs.lift > 1
),

best as (
    select * from ranked
    where rank <= {{ endcap.setting('upsell_list_length') }}
),

shoppers as (
    select
        best.product_key,
        best.rank,
        count(distinct coalesce(firsts.customer_key, -firsts.basket_key)) as shopper_count
    from best
    inner join purchases as firsts on best.product_key = firsts.product_key
    where
        exists (
            select 1 from purchases as seconds
            where firsts.basket_key = seconds.basket_key and best.paired_product_key = seconds.product_key
        )
    group by best.product_key, best.rank
)

select
    best.product_id,
    cast(best.rank as int) as rank,
    products.product_name,
    products.category,
    best.paired_product_id,
    paired.product_name as paired_product_name,
    paired.category as paired_category,
    best.basket_count,
    shoppers.shopper_count,
    best.support,
    best.confidence,
    best.lift,
    best.cosine
from best
inner join shoppers on best.product_key = shoppers.product_key and best.rank = shoppers.rank
inner join products on best.product_key = products.product_key
inner join products as paired on best.paired_product_key = paired.product_key
order by best.product_id, best.rank
