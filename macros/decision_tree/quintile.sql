{# 1 to 5 by the middle rank of a value's ties, so that equal values score alike and a constant scores 3. #}
{% macro quintile(value) -%}
    cast(1 + floor(
        5 * (rank() over (order by {{ value }} nulls first) - 1 + count(*) over (partition by {{ value }}) / 2)
        / count(*) over ()
    ) as int)
{%- endmacro %}
