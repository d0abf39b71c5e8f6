{#
    Selects an input under endcap's column names and types, as its setting rule lists them. An absent input has no rows
    and an absent column is null. Two columns are added: unreadable_column and unreadable_value name a row's first
    value that is not of its type. `extra_columns` adds to the rule's.
#}
{% macro read_input(name, has_demo=false, extra_columns={}) %}
    {%- set rule = endcap.setting_rules()[name] -%}
    {%- set types = dict(rule.columns, **extra_columns) -%}
    {%- set source = endcap.input_source(name, has_demo) -%}
    {%- set found = endcap.source_columns(source) -%}
    {%- set matched = endcap.match_columns(name, types, found) if found else {} -%}
    {%- set spelling = endcap.settle_spelling(name, source, types, matched) -%}

    {%- set values, unreadable = {}, {} -%}
    {%- for column, type in types.items() -%}
        {%- set parsed = endcap.parse_column(type, matched.get(column, []), spelling) -%}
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
        {% do columns.append({'name': row[0], 'sql': 'raw.' ~ endcap.quote_name(row[0]), 'type': row[1] | lower}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro quote_name(name) -%}
    {%- set mark = adapter.quote('')[0] -%}
    {{ adapter.quote(name | replace(mark, mark * 2)) }}
{%- endmacro %}


{# A post-hook for staging models: stops the run if an input is empty, or too much of it is unreadable to set aside. #}
{% macro check_staged(name) %}
    {% if not execute or endcap.written_input(name) is none %}
        {{ return('') }}
    {% endif %}
    {% set counts = run_query(
        'select count(*), count(*) filter (where set_aside_reason is null), count(unreadable_column) from ' ~ this
    )[0] %}
    {% set rows, used, unreadable = counts[0], counts[1], counts[2] %}

    {% if unreadable > [1, 0.05 * rows] | max or (unreadable and not used) %}
        {% set worst = run_query(
            'select unreadable_column, count(*) as n, min(unreadable_value) from ' ~ this
            ~ ' where unreadable_column is not null group by 1 order by 2 desc, 1 limit 1'
        )[0] %}
        {% do endcap.stop(
            name ~ '.' ~ worst[0] ~ ' cannot be read in ' ~ worst[1] ~ ' of ' ~ rows ~ ' rows, such as "' ~ worst[2] ~ '". '
            ~ endcap.remedy_for(endcap.setting_rules()[name].columns.get(worst[0], 'number'))
        ) %}
    {% elif not rows %}
        {% do endcap.stop('the ' ~ name ~ ' input has no rows. Point endcap_' ~ name ~ ' at data, or unset it.') %}
    {% elif not used %}
        {% set reasons = run_query('select distinct set_aside_reason from ' ~ this ~ ' order by 1').columns[0].values() %}
        {% do endcap.stop(
            'every row of ' ~ name ~ ' was set aside (' ~ reasons | join(', ') ~ '). Check the input, endcap_columns and endcap_as_of.'
        ) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{% macro remedy_for(type) %}
    {{ return({
        'event': 'Say what each name means in endcap_event_names, as in {product_page: view, scroll: other}.',
        'channel': 'Say what each name means in endcap_channel_names, as in {kiosk: store, app: online}.',
        'timestamp': 'Write times as 2024-03-01 18:30, or check endcap_date_order and endcap_columns.',
        'number': 'Write plain numbers, or check endcap_decimal_mark and endcap_columns.',
        'boolean': 'Write true or false, yes or no, or 1 or 0.',
    }.get(type, 'A spreadsheet has rounded these ids. Export them again as text.')) }}
{% endmacro %}
