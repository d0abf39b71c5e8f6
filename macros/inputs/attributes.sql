{# One row per id and attribute that has a value. #}
{% macro as_attributes(relation, id, attributes) -%}
    select {{ id }}, cast(null as string) as attribute, cast(null as string) as value
    from {{ relation }}
    where false
    {% for attribute in attributes -%}
        union all
        select {{ id }}, {{ endcap.quote_text(attribute) }}, cast({{ endcap.quote_name(attribute) }} as string)
        from {{ relation }}
        where {{ id }} is not null and {{ endcap.quote_name(attribute) }} is not null
    {% endfor %}
{%- endmacro %}


{# The customer columns that the settings name. No other is staged. #}
{% macro customer_attributes_in_use() %}
    {% set attributes = [] %}
    {% for entry in endcap.setting('browse_strata') %}
        {% do attributes.extend([entry] if entry is string else entry) %}
    {% endfor %}
    {{ return(attributes | unique | list) }}
{% endmacro %}
