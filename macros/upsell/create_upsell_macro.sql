{#
    A post-hook of endcap__upsell_products: stores the table macro endcap_upsell beside it. Keys change from build to
    build, so the macro reads its own copies of the other tables, made in this one transaction. A build that fails half
    way then leaves the last good set whole.
#}
{% macro create_upsell_macro() -%}
    {%- if not endcap.is_building() and not (execute and flags.EMPTY) %}{{ return('') }}{% endif -%}
    {%- set fit = dict(endcap.upsell_served(this), scorer=endcap.setting('upsell_scorer'), utility=endcap.upsell_utility()) -%}
    {% for name in ['shoppers', 'stores', 'rules'] -%}
        create or replace table {{ fit[name] }} as from {{ ref('endcap__upsell_' ~ name) }};
    {% endfor -%}
    create unique index endcap_served_shoppers on {{ fit.shoppers }} (shopper_key);
    create or replace table {{ fit.formula }} as
    select {{ endcap.quote_text(fit.scorer) }} as scorer, {{ endcap.quote_text(fit.utility) }} as utility;

    create or replace macro {{ this.replace_path(identifier='endcap_upsell') }}(
        cart, k, store := null, categories := null, max_per_category := null, by_revenue := false, complements_only := false
    ) as table
    with items as materialized (
        select
            0 as cart_id, len(list_distinct(cart::varchar[])) as cart_size,
            product_key, product_id, product_name, category, need_key, restricted_kind, complements, links, tastes
        from {{ fit.products }}
        where product_id in (select unnest(cart::varchar[]))
    ),

    {{ endcap.upsell_evidence(fit, is_batch=false) }},

    eligible as not materialized (
        select *, case when by_revenue then revenue_rank else best_seller_rank end as fill_rank
        from {{ fit.products }}
        where
            is_offerable
            and (categories is null or list_contains(categories::varchar[], category))
            and (store is null or product_key in (
                select product_key from {{ fit.stores }} where store_id = store::varchar
            ))
    ),

    {% set enough = 'k + coalesce(len(cart::varchar[]), 0)' -%}
    best_of_categories as (
        select product_key
        from eligible
        where max_per_category is not null
        qualify complements_only or row_number() over (partition by category, restricted_kind order by fill_rank) <= {{ enough }}
    ),

    candidates as (
        select *
        from eligible
        left join evidence using (product_key)
        where
            -- The first few best sellers are enough to fill the list.
            (because_key is not null or case
                when max_per_category is not null then product_key in (from best_of_categories)
                when store is not null or categories is not null then true
                else case when by_revenue then revenue_place else best_seller_place end <= {{ enough }}
            end)
            and list_contains(cart::varchar[], product_id) is not true
    ),

    {% set checked_k -%}
        case
            when k >= 0 and coalesce(max_per_category, 1) >= 1 then k
            else error('endcap_upsell: k must be 0 or more, and max_per_category 1 or more.')
        end
    {%- endset %}
    {{ endcap.upsell_offers(fit, checked_k, 'max_per_category', 'by_revenue', 'complements_only', is_batch=false) }}

    select * from offers order by rank
{%- endmacro %}

{# The tables that serve offers, named without their database so that the stored macro survives renaming the file. #}
{% macro upsell_served(products) %}
    {% set tables = {'products': products.include(database=false)} %}
    {% for name in ['shoppers', 'stores', 'rules', 'formula'] %}
        {% do tables.update({name: tables.products.replace_path(identifier='int_endcap__served_' ~ name)}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{% macro upsell_utility() %}
    {% set blend = endcap.part_of(ref('int_endcap__upsell_fits'), 'blend') %}
    {{ return(run_query('select utility from ' ~ blend)[0][0] if endcap.is_building() else '0') }}
{% endmacro %}
