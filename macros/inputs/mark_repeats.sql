{# The rows, with is_repeated where another has the same id. Windows are slow, so only those rows should meet one. #}
{% macro mark_repeats(relation, id) -%}
    select given.*, repeats.{{ id }} is not null as is_repeated
    from {{ relation }} as given
    left join (select {{ id }} from {{ relation }} group by {{ id }} having count(*) > 1) as repeats
        on given.{{ id }} = repeats.{{ id }}
{%- endmacro %}
