{#
    Selects an input under endcap's column names and types, as its setting rule lists them. An absent input has no rows
    and an absent column is null. Two columns are added: unreadable_column and unreadable_value name a row's first
    value that is not of its type. `extra_columns` and `also_required` add to the rule's.
#}
{% macro read_input(name, has_demo=false, extra_columns={}, also_required=[]) %}
    {%- set rule = endcap.setting_rules()[name] -%}
    {%- set types = dict(rule.columns, **extra_columns) -%}
    {%- set source = endcap.input_source(name, has_demo) -%}
    {%- set found = endcap.source_columns(source) -%}
    {%- set matched = endcap.match_columns(name, types, found, also_required) if found else {} -%}
    {%- do endcap.report_unused_columns(name, found, matched) if not rule.get('keeps_other_columns') else none -%}
    {%- set spelling = endcap.settle_spelling(name, source, types, matched) -%}
    {%- set clean = endcap.clean_columns(source, types, matched) -%}

    {%- set values, unreadable = {}, {} -%}
    {%- for column, type in types.items() -%}
        {%- set parsed = clean.get(column) or endcap.parse_column(type, matched.get(column, []), spelling) -%}
        {%- do values.update({column: parsed.value}) -%}
        {%- do unreadable.update({column: parsed.text}) if parsed.text else none -%}
    {%- endfor %}

    select
        {% for column in types %}{{ endcap.quote_name(column) }}, {% endfor %}
        {% for label in ['unreadable_column', 'unreadable_value'] -%}
            case
                when false then cast(null as string)
                {% for column in unreadable -%}
                    when {{ endcap.is_unread(endcap.quote_name(column), types[column]) }} and written_{{ loop.index }} is not null
                        then {{ endcap.quote_text(column) if label == 'unreadable_column' else 'written_' ~ loop.index }}
                {% endfor %}
            end as {{ label }}{{ ',' if not loop.last }}
        {% endfor %}
    from (
        select
            {% for text in unreadable.values() %}{{ text }} as written_{{ loop.index }},
            {% endfor %}
            {% for column, value in values.items() %}{{ value }} as {{ endcap.quote_name(column) }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ source if found else '(select 1 where false)' }} as raw
        {{ endcap.in_place_guard(name) if found and endcap.can_read_in_place(name, matched, clean) }}
    ) as parsed
{% endmacro %}


{# Years such as 1900, 1970 and 9999 are stand-ins for "no date". #}
{% macro is_unread(value, type) -%}
    ({{ value }} is null{% if type == 'timestamp' %} or {{ value }} not between timestamp '1971-01-01' and timestamp '2099-01-01'{% endif %})
{%- endmacro %}


{# A source's columns, each with its `name`, its `sql` and its lower-case `type`. #}
{% macro source_columns(source) %}
    {% set columns = [] %}
    {% for row in (run_query('describe select * from ' ~ source ~ ' as raw') if execute and source else []) %}
        {% do columns.append(adapter.dispatch('source_column', 'endcap')(row[0], 'raw.' ~ endcap.quote_name(row[0]), row[1] | lower)) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro default__source_column(name, sql, type) %}
    {{ return({'name': name, 'sql': sql, 'type': type}) }}
{% endmacro %}


{% macro quote_name(name) -%}
    {%- set mark = adapter.quote('')[0] -%}
    {{ adapter.quote(name | replace(mark, mark * 2)) }}
{%- endmacro %}
