{#
    The columns in which no row needs tidying or is unreadable, each with the SQL for its `value`.
    One pass to find them costs far less than parsing every row with care.
#}
{% macro clean_columns(source, types, matched) %}
    {% set readings = {} %}
    {% for column, parts in matched.items() if parts | length == 1 %}
        {% set reading = endcap.plain_reading(types[column], parts[0]) %}
        {% do readings.update({column: reading}) if reading else none %}
    {% endfor %}
    {% if not readings %}
        {{ return({}) }}
    {% endif %}

    {% set query %}
        select
            {% for column, reading in readings.items() -%}
                count_if({{ matched[column][0].sql }} is not null and {{ reading.fails }}) as failed_{{ loop.index }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ source }} as raw
    {% endset %}
    {% set clean = {} %}
    {% for column, failures in zip(readings, run_query(query)[0]) if not failures %}
        {% do clean.update({column: {'value': readings[column].value}}) %}
    {% endfor %}
    {{ return(clean) }}
{% endmacro %}


{# The cheap way to read a column as its type, and the test for a value on which that `fails`. None if there is no way. #}
{% macro plain_reading(type, part) %}
    {% set text = 'cast(' ~ part.sql ~ ' as string)' %}
    {% set is_text = endcap.is_text(part) and part.type != 'json' %}

    {% if type in ['id', 'person'] and is_text %}
        {{ return({'value': text, 'fails': 'not (' ~ endcap.is_plain_id(text, type == 'person') ~ ')'}) }}
    {% elif type in ['id', 'person'] and modules.re.fullmatch('u?(tiny|small|big)?int(eger)?', part.type) %}
        {{ return({'value': text, 'fails': 'false'}) }}
    {% elif type == 'boolean' and part.type == 'boolean' %}
        {{ return({'value': part.sql, 'fails': 'false'}) }}
    {% elif type in ['event', 'channel'] and is_text %}
        {% set value = endcap.meaning_of(text, type) %}
    {% elif (type == 'number' and not endcap.is_text(part)) or (type == 'timestamp' and endcap.is_time(part)) %}
        {% set value = endcap.parse_column(type, [part], {}).value %}
    {% else %}
        {{ return(none) }}
    {% endif %}
    {{ return({'value': value, 'fails': endcap.is_unread(value, type)}) }}
{% endmacro %}
