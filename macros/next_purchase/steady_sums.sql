{# A small number as a decimal, whose sums do not depend on the order of the rows as those of floats do. #}
{% macro summable(expression) -%}
    cast({{ expression }} as decimal(15, 6))
{%- endmacro %}


{% macro halved(distance, half_life) -%}
    {{ endcap.summable('pow(0.5, ' ~ distance ~ ' / ' ~ half_life ~ ')') }}
{%- endmacro %}


{# Counts of the rows of int_endcap__next_trips in a group, with older baskets counting for less. #}
{% macro decayed_baskets(prefix='') -%}
    {% for half_life in ['2_trips', '7_trips', '24_trips', '14_days', '60_days'] -%}
        cast(sum({{ prefix }}weight_{{ half_life }}) as float) as baskets_{{ half_life }},
    {% endfor -%}
    cast(sum({{ prefix }}small_weight_24_trips) as float) as small_baskets,
    cast(sum({{ prefix }}tiny_weight_24_trips) as float) as tiny_baskets
{%- endmacro %}
