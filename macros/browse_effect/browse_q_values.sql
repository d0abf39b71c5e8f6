{# Benjamini and Hochberg's q_value for each family and distinct p_value of the relation. A null p-value is no test. #}
{% macro browse_q_values(relation, p_value, family) -%}
    select
        {{ family }},
        p_value,
        min(scaled) over (partition by {{ family }} order by p_value desc) as q_value
    from (
        select
            {{ family }},
            {{ p_value }} as p_value,
            {{ p_value }} * sum(count(*)) over (partition by {{ family }})
            / sum(count(*)) over (partition by {{ family }} order by {{ p_value }}) as scaled
        from {{ relation }}
        where {{ p_value }} is not null
        group by {{ family }}, {{ p_value }}
    )
{%- endmacro %}
