{{ config(tags=['counts']) }}

{% set chosen = endcap.setting('pair_levels') | unique | list %}
{# With no level chosen, one is still written, with no rows, to give the table its columns. #}
{% set levels = chosen or ['category'] %}

with products as (
    select * from {{ ref('int_endcap__products') }}
),

purchases as (
    select * from {{ ref('int_endcap__purchases') }}
    where {{ endcap.is_paired_basket() if chosen else 'false' }}
),

{% for level in levels %}
    -- A group goes by the key of its first product, as numbers pair faster than names.
    {{ level }}_keys as (
        select
            product_key,
            case when {{ level }} is not null then min(product_key) over (partition by {{ level }}) end as item_key
        from products
    ),

    {{ level }}_contents as (
        select distinct
            purchases.basket_key,
            keyed.item_key
        from purchases
        inner join {{ level }}_keys as keyed on purchases.product_key = keyed.product_key
    ),

    {{ level }}_counts as (
        {{ endcap.count_pairs(level ~ '_contents') }}
    ),

    {{ level }}_pairs as (
        {{ endcap.measure_pairs(level ~ '_counts', level) }}
    ){{ ',' if not loop.last }}
{% endfor %}

{% for level in levels %}
    select
        '{{ level }}' as level,
        label as group_name,
        paired_label as paired_group_name,
        basket_count,
        support,
        confidence,
        lift,
        cosine
    from {{ level }}_pairs
    {{ 'union all' if not loop.last }}
{% endfor %}
