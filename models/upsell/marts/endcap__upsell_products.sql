{{ config(post_hook="{{ endcap.create_upsell_macro() }}") }}

-- The serving macro, made after this table, reads these too.
-- depends_on: {{ ref('endcap__upsell_choices') }} {{ ref('endcap__upsell_rules') }}
-- depends_on: {{ ref('endcap__upsell_shoppers') }} {{ ref('endcap__upsell_stores') }}

with products as (
    select * from {{ ref('int_endcap__products') }}
    where exists (select 1 from {{ ref('int_endcap__upsell_baskets') }})
),

links as (
    select * from {{ ref('int_endcap__upsell_links') }}
),

shelf as (
    select * from {{ ref('int_endcap__upsell_shelves') }}
    where period = 0
),

-- Ranked apart from the lists, which are costly to sort.
ranked as (
    select
        links.product_key,
        amounts.typical_amount,
        shelf.product_key is not null as is_offerable,
        row_number() over (order by is_offerable desc, links.best_seller_rank asc) as best_seller_rank,
        row_number() over (
            order by
                is_offerable desc,
                links.recent_share * amounts.typical_amount desc nulls last,
                links.best_seller_rank asc
        ) as revenue_rank
    from links
    left join {{ ref('int_endcap__upsell_amounts') }} as amounts on links.product_key = amounts.product_key
    left join shelf on links.product_key = shelf.product_key
)

select
    products.product_id,
    products.product_key,
    products.product_name,
    products.category,
    ranked.is_offerable,
    links.recent_share,
    ranked.typical_amount,
    cast(ranked.best_seller_rank as int) as best_seller_rank,
    cast(ranked.revenue_rank as int) as revenue_rank,
    links.sales_level,
    links.base_utility,
    links.links,
    links.tastes
from links
inner join products on links.product_key = products.product_key
inner join ranked on links.product_key = ranked.product_key
order by ranked.best_seller_rank
