{# endcap_browse_by. A misspelt column would otherwise give empty tables and no word of why. #}
{% macro browse_product_column(product_attributes) %}
    {% set column = endcap.setting('browse_by') %}
    {% set always_there = ['brand', 'category', 'product_id', 'product_name'] %}
    {% if endcap.is_building() and column not in always_there %}
        {% set found = run_query('select distinct attribute from ' ~ product_attributes).columns[0] | list %}
        {% if column not in found %}
            {% do endcap.stop(
                'endcap_browse_by is ' ~ column ~ ', which no product has. Set it to one of: '
                ~ (always_there + found) | unique | sort | join(', ') ~ '.'
            ) %}
        {% endif %}
    {% endif %}
    {{ return(column) }}
{% endmacro %}

{# Each product's value of that column, which the models call its brand. #}
{% macro browse_brands() -%}
    {%- set column = endcap.browse_product_column(ref('int_endcap__product_attributes')) -%}
    select
        products.product_key,
        products.product_id,
        {{ 'products.' ~ column if column in ['product_id', 'product_name'] else 'known.value' }} as brand
    from {{ ref('int_endcap__products') }} as products
    left join {{ ref('int_endcap__product_attributes') }} as known
        on products.product_id = known.product_id and known.attribute = {{ endcap.quote_text(column) }}
{%- endmacro %}
