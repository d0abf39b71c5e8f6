{{ config(post_hook="{{ endcap.create_upsell_macro() }}") }}

-- The serving macro, made after this table, reads these too.
-- depends_on: {{ ref('endcap__upsell_rules') }} {{ ref('endcap__upsell_shoppers') }} {{ ref('endcap__upsell_stores') }}

with products as (
    select * from {{ ref('int_endcap__products') }}
    where exists (select 1 from {{ ref('int_endcap__upsell_baskets') }})
),

links as not materialized (
    select * from {{ endcap.part_of(ref('int_endcap__upsell_fits'), 'products') }} as fitted
    where stale_periods is null
),

-- Ranked apart from the lists, which are costly to sort.
ranked as (
    select
        links.product_key,
        amounts.typical_amount,
        guarded.restricted_kind,
        row_number() over (partition by guarded.restricted_kind order by links.best_seller_rank) as best_seller_place,
        row_number() over (
            order by
                links.is_offerable desc,
                links.recent_share * amounts.typical_amount desc nulls last,
                links.best_seller_rank asc
        ) as revenue_rank
    from links
    left join {{ ref('int_endcap__upsell_amounts') }} as amounts on links.product_key = amounts.product_key
    left join {{ endcap.guarded_products() }} as guarded on links.product_key = guarded.product_key
),

placed as (
    select
        *,
        row_number() over (partition by restricted_kind order by revenue_rank) as revenue_place
    from ranked
)

select
    products.product_id,
    products.product_key,
    products.product_name,
    products.category,
    links.is_offerable,
    links.recent_share,
    ranked.typical_amount,
    links.best_seller_rank,
    cast(ranked.revenue_rank as int) as revenue_rank,
    links.sales_level,
    links.base_utility,
    links.links,
    links.tastes,
    ranked.restricted_kind,
    cast(ranked.best_seller_place as int) as best_seller_place,
    cast(ranked.revenue_place as int) as revenue_place,
    related.need_key,
    related.complements
from links
inner join products on links.product_key = products.product_key
inner join placed as ranked on links.product_key = ranked.product_key
inner join {{ endcap.part_of(ref('int_endcap__upsell_fits'), 'complements') }} as related
    on links.product_key = related.product_key and related.is_live
order by links.best_seller_rank
