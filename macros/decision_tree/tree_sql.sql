{# 1 to 5 by the middle rank of a value's ties, so that equal values score alike and a constant scores 3. #}
{% macro quintile(value) -%}
    cast(1 + floor(
        5 * (rank() over (order by {{ value }} nulls first) - 1 + count(*) over (partition by {{ value }}) / 2)
        / count(*) over ()
    ) as int)
{%- endmacro %}

{# Whether a basket is from one of endcap_tree_stores, which may name a store's retailer too: `retailer|store`. #}
{% macro is_tree_store(baskets) -%}
    {%- set stores = endcap.setting('tree_stores') -%}
    ({{ not stores }} or {{ endcap.is_in(baskets ~ '.store_id', stores) }} or {{ endcap.is_in(baskets ~ ".retailer || '|' || " ~ baskets ~ '.store_id', stores) }})
{%- endmacro %}
