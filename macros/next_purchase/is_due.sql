{# Likely soon, and among the few that one message can show. #}
{% macro is_due(probability, rank) -%}
    ({{ probability }} >= 0.15 and {{ rank }} <= 5)
{%- endmacro %}
