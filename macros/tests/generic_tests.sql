{#
    Several assertions about one table, with a row for each that is broken.
      unique:    keys, each a list of columns
      holds:     conditions that every row makes true. A null breaks one, so say where a null is right
      finite:    no floating-point column holds NaN or infinity
      refers_to: for a column, the upstream model that has each of its values under the same name
#}
{% test asserts(model, unique=[], holds=[], finite=false, refers_to={}) %}
    {% set conditions = holds | list %}
    {% for column in (adapter.get_columns_in_relation(model) if finite and execute else []) if column.dtype | lower in ['double', 'float'] %}
        {% do conditions.append(column.quoted ~ ' is null or abs(' ~ column.quoted ~ ") < cast('inf' as double)") %}
    {% endfor %}
    select assertion, count(*) as row_count
    from (
        select case
            when false then ''
            {% for condition in conditions -%}
                when ({{ condition }}) is not true then {{ endcap.quote_text(condition | trim) }}
            {% endfor -%}
        end as assertion
        from {{ model }}
        {% for key in unique %}
            union all
            select 'unique {{ key | join(", ") }}' from {{ model }} group by {{ key | join(', ') }} having count(*) > 1
        {% endfor %}
        {% for column, parent in refers_to.items() %}
            union all
            select '{{ column }} refers to {{ parent }}' from {{ model }} anti join {{ endcap.upstream(parent) }} using ({{ column }})
        {% endfor %}
    ) as checked
    where assertion is not null
    group by assertion
{% endtest %}

{#
    Warns where the rows that `in_use` picks from an evaluation table score lower on `measure` than those that
    `baseline` picks, or have no baseline beside them. `by` names the columns within which to compare.
#}
{% test beats_baseline(model, measure, in_use, baseline, by=[]) %}
    {{ config(severity='warn') }}
    select
        {% for column in by %}{{ column }},{% endfor %}
        max({{ measure }}) filter (where {{ in_use }}) as score_in_use,
        max({{ measure }}) filter (where {{ baseline }}) as baseline_score
    from {{ model }}
    {% if by %}group by {{ by | join(', ') }}{% endif %}
    having score_in_use is not null and (score_in_use >= baseline_score) is not true
{% endtest %}

{#
    A model upstream of the one that a test refs, with no dependency on it. A host project runs a test as soon as any one
    of its parents is selected, so each has a single parent.
#}
{% macro upstream(name) -%}
    {{ graph.nodes['model.endcap.' ~ name].relation_name if execute else name }}
{%- endmacro %}
