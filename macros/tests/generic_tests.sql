{% test unique_key(model, columns) %}
    select {{ columns | join(', ') }}, count(*) as row_count
    from {{ model }}
    group by {{ columns | join(', ') }}
    having count(*) > 1
{% endtest %}


{# Fails on each row that makes a condition false. A null passes, as it does in a SQL check constraint. #}
{% test holds(model, conditions) %}
    select *
    from (
        select
            *,
            case
                {% for condition in conditions -%}
                    when not ({{ condition }}) then {{ endcap.quote_text(condition) }}
                {% endfor %}
            end as broken_condition
        from {{ model }}
    ) as checked
    where broken_condition is not null
{% endtest %}


{% test finite(model) %}
    select *
    from {{ model }}
    where
        false
        {% for column in adapter.get_columns_in_relation(model) if column.dtype | lower in ['double', 'float'] -%}
            or isnan({{ column.quoted }}) or abs({{ column.quoted }}) = cast('inf' as double)
        {% endfor %}
{% endtest %}


{#
    Warns where the rows that `in_use` picks from an evaluation table score lower on `measure` than those that
    `baseline` picks. `by` names the columns within which to compare.
#}
{% test beats_baseline(model, measure, in_use, baseline, by=[]) %}
    {{ config(severity='warn') }}

    select
        {% for column in by %}{{ column }},{% endfor %}
        max({{ measure }}) filter (where {{ in_use }}) as score_in_use,
        max({{ measure }}) filter (where {{ baseline }}) as baseline_score
    from {{ model }}
    {% if by %}group by {{ by | join(', ') }}{% endif %}
    having score_in_use < baseline_score
{% endtest %}
