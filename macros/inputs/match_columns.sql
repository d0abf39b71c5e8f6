{# Headers match whatever their letter case, spacing and punctuation. #}
{% macro header_key(name) %}
    {{ return(modules.re.sub('[\\W_]+', '', name | string | lower)) }}
{% endmacro %}


{# The headers that stand for a column: those in endcap_columns, where several are joined, or else its own name. #}
{% macro mapped_headers(name, column) %}
    {% set headers = endcap.setting('columns').get(name, {}).get(column, column) %}
    {{ return(headers if headers is sequence and headers is not string else [headers]) }}
{% endmacro %}


{# The source columns behind each of an input's columns. A number in endcap_columns is a position, from 1. #}
{% macro match_columns(name, types, found, also_required=[]) %}
    {% set by_key = {} %}
    {% for column in found %}
        {% do by_key.setdefault(endcap.header_key(column.name), []).append(column) %}
    {% endfor %}

    {% set mapping = endcap.setting('columns').get(name, {}) %}
    {% set matched = {} %}
    {% for column, type in types.items() %}
        {% set headers = endcap.mapped_headers(name, column) %}
        {% if type == 'timestamp' and column not in mapping and endcap.header_key(column) not in by_key %}
            {% set headers = endcap.usual_time_headers(by_key) or headers %}
        {% endif %}

        {% set parts = [] %}
        {% for header in headers %}
            {% set candidates = found[header - 1:header] if header is integer else (
                found | selectattr('name', 'eq', header) | list if column in mapping else []
            ) or by_key.get(endcap.header_key(header), []) %}
            {% if candidates | length > 1 %}
                {% do endcap.stop(
                    name ~ ' has several columns that could be ' ~ column ~ ': ' ~ candidates | join(', ', 'name')
                    ~ '. Name one in endcap_columns, or rename the others.'
                ) %}
            {% elif not candidates and (column in mapping or column in endcap.setting_rules()[name].required + also_required) %}
                {% do endcap.stop(
                    name ~ ' has no column ' ~ header ~ '. Its columns are: ' ~ found | join(', ', 'name')
                    ~ '. Say which is ' ~ column ~ ' with endcap_columns: {' ~ name ~ ': {' ~ column ~ ': YOUR_COLUMN}}'
                    ~ ', or --map ' ~ name ~ '.' ~ column ~ '=YOUR_COLUMN.'
                ) %}
            {% endif %}
            {% do parts.extend(candidates) %}
        {% endfor %}
        {% do matched.update({column: parts}) %}
    {% endfor %}
    {{ return(matched) }}
{% endmacro %}


{# An unmapped quantity or store changes results without any error, so say what was passed over. #}
{% macro report_unused_columns(name, found, matched) %}
    {% set unused = found | reject('in', matched.values() | sum(start=[])) | map(attribute='name') | list %}
    {% set absent = matched.items() | rejectattr(1) | map('first') | list %}
    {% if unused and absent %}
        {% do log(
            'endcap: these columns of ' ~ name ~ ' are not used: ' ~ unused | join(', ') ~ '. If one of them is '
            ~ absent | join(', ') ~ ', map it.',
            info=true
        ) %}
    {% endif %}
{% endmacro %}


{# Missing a date column would join receipts of different days, so its usual names need no mapping. #}
{% macro usual_time_headers(keys) %}
    {% for headers in [['timestamp'], ['datetime'], ['date', 'time'], ['date']] if not headers | reject('in', keys) | list %}
        {{ return(headers) }}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{# The names of an input's columns that are none of endcap's own: those given a name in endcap_columns, and the rest. #}
{% macro other_columns(name, has_demo) %}
    {% set own = endcap.setting_rules()[name].columns %}
    {% set found = endcap.source_columns(endcap.input_source(name, has_demo)) %}
    {% if not found %}
        {{ return([]) }}
    {% endif %}
    {% set renamed = endcap.setting('columns').get(name, {}) | reject('in', own) | list %}
    {% set taken = endcap.match_columns(name, dict(dict.fromkeys(renamed, 'id'), **own), found).values() | sum(start=[]) %}

    {% set others, keys = renamed | list, [] %}
    {% for column in (own | list) + renamed %}
        {% do keys.append(endcap.header_key(column)) %}
    {% endfor %}
    {% for column in found if column not in taken and endcap.header_key(column.name) not in keys + [''] %}
        {% do others.append(column.name) %}
    {% endfor %}
    {{ return(others) }}
{% endmacro %}
