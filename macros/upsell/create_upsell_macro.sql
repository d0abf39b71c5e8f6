{# A post-hook of endcap__upsell_products: stores the table macro endcap_upsell beside it. #}
{% macro create_upsell_macro() -%}
    {%- set products = this.include(database=false) -%}
    create or replace macro {{ this.replace_path(identifier='endcap_upsell') }}(
        cart, k, store := null, categories := null, max_per_category := null, by_revenue := false
    ) as table
    with items as materialized (
        select
            0 as cart_id, len(list_distinct(cart::varchar[])) as cart_size,
            product_key, product_id, product_name, category, links, tastes
        from {{ products }}
        where product_id in (select unnest(cart::varchar[]))
    ),

    {{ endcap.upsell_evidence(products, is_batch=false) }},

    candidates as (
        select *, case when by_revenue then revenue_rank else best_seller_rank end as fill_rank
        from {{ products }}
        left join evidence using (product_key)
        where
            is_offerable
            and (categories is null or list_contains(categories::varchar[], category))
            and (store is null or product_key in (
                select product_key from {{ endcap.upsell_table('stores') }} where store_id = store::varchar
            ))
            -- With no filter, the first few best sellers are enough to fill the list.
            and (
                because_key is not null
                or fill_rank <= k + coalesce(len(cart::varchar[]), 0)
                or store is not null or categories is not null or max_per_category is not null
            )
            and list_contains(cart::varchar[], product_id) is not true
    ),

    {% set checked_k -%}
        case
            when k >= 0 and coalesce(max_per_category, 1) >= 1 then k
            else error('endcap_upsell: k must be 0 or more, and max_per_category 1 or more.')
        end
    {%- endset %}
    {{ endcap.upsell_offers(checked_k, 'max_per_category', 'by_revenue', is_batch=false) }}

    select * from offers order by rank
{%- endmacro %}
