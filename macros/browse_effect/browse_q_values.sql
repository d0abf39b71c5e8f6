{# The relation's rows, with Benjamini and Hochberg's q_value within each family. A null p-value is no test. #}
{% macro browse_q_values(relation, p_value, family) -%}
    select
        * exclude (scaled),
        min(scaled) over (partition by {{ family }} order by {{ p_value }} desc nulls first) as q_value
    from (
        select
            *,
            {{ p_value }} * count({{ p_value }}) over (partition by {{ family }})
            / count({{ p_value }}) over (partition by {{ family }} order by {{ p_value }}) as scaled
        from {{ relation }}
    )
{%- endmacro %}
