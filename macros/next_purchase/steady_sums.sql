{# A small number as a decimal, whose sums do not depend on the order of the rows as those of floats do. #}
{% macro summable(expression) -%}
    {{ endcap.to_decimal(expression, 15, 6) }}
{%- endmacro %}

{# The same for a number from 0 to 1, in half the bytes. #}
{% macro summable_weight(expression) -%}
    {{ endcap.to_decimal(expression, 7, 6) }}
{%- endmacro %}

{% macro halved(distance, half_life) -%}
    {{ endcap.summable_weight('pow(0.5, ' ~ distance ~ ' / ' ~ half_life ~ ')') }}
{%- endmacro %}

{# Counts of the rows of int_endcap__next_trips in a group, with older baskets counting for less. #}
{% macro decayed_baskets() -%}
    {% for half_life in ['2_trips', '7_trips', '24_trips', '14_days', '60_days'] -%}
        cast(sum(weight_{{ half_life }}) as float) as baskets_{{ half_life }},
    {% endfor -%}
    cast(sum(small_weight_24_trips) as float) as small_baskets,
    cast(sum(tiny_weight_24_trips) as float) as tiny_baskets
{%- endmacro %}
