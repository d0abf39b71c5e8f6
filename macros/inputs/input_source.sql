{# An input's var as the user wrote it; none where it is not set. #}
{% macro written_input(name) %}
    {{ return(endcap.written_vars().get('endcap_' ~ name)) }}
{% endmacro %}


{% macro is_demo() %}
    {% set given = [] %}
    {% for name in endcap.inputs_of(endcap.core_setting_rules()) if endcap.written_input(name) is not none %}
        {% do given.append(name) %}
    {% endfor %}
    {{ return(project_name == 'endcap' and not given) }}
{% endmacro %}


{# 'parquet' or 'json' for files that DuckDB reads in place, 'table' for other files, none for a relation or no input. #}
{% macro file_format(name) %}
    {% set written = endcap.written_input(name) %}
    {% if written is none or modules.re.match('\\s*(\\{\\{-?\\s*)?(ref|source)\\s*\\(', written | string) %}
        {{ return(none) }}
    {% endif %}
    {% set path = endcap.setting(name) | lower %}
    {% if modules.re.search('\\.(parquet|parq|pq)$', path) %}
        {{ return('parquet') }}
    {% endif %}
    {{ return('json' if modules.re.search('\\.(json|jsonl|ndjson)(\\.gz)?$', path) else 'table') }}
{% endmacro %}


{# What to select an input from, through its preset if it has one; none where there is nothing to read. #}
{% macro input_source(name, has_demo) %}
    {% set preset = endcap.preset_of(name) %}
    {% if preset %}
        {{ return(endcap.preset_source(name, preset)) }}
    {% elif endcap.written_input(name) is not none %}
        {{ return(endcap.written_source(name)) }}
    {% elif has_demo and endcap.is_demo() %}
        {{ return(endcap.once_built(ref('demo_endcap__' ~ name))) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro written_source(name) %}
    {% set format, value = endcap.file_format(name), endcap.setting(name) %}
    {% if format == 'parquet' %}
        {{ return(endcap.parquet_source(value)) }}
    {% elif format == 'json' %}
        {# Left to itself, DuckDB would guess the order of dates and drop their offsets. #}
        {{ return(
            'read_json(' ~ endcap.quote_text(value) ~ ", union_by_name = true, sample_size = -1, "
            ~ "dateformat = '%Y-%m-%d never', timestampformat = '%Y-%m-%d never')"
        ) }}
    {% elif format == 'table' %}
        {% do ref('raw_endcap__files') %}
        {% set copies = modules.re.sub('([*?[])', '[\\1]', endcap.copy_folder(name)) ~ '/*.parquet' %}
        {{ return(endcap.once_built(endcap.parquet_source(copies))) }}
    {% endif %}
    {{ return(endcap.once_built(value if '{{' in endcap.written_input(name) else render('{{ ' ~ value ~ ' }}'))) }}
{% endmacro %}


{% macro parquet_source(path) %}
    {{ return(adapter.dispatch('parquet_source', 'endcap')(path)) }}
{% endmacro %}


{% macro default__parquet_source(path) -%}
    read_parquet({{ endcap.quote_text(path) }}, union_by_name = true)
{%- endmacro %}


{# Commands such as docs generate must work before anything is built, so they see an empty input instead. #}
{% macro once_built(source) %}
    {{ return(source if execute and flags.WHICH in ['run', 'build', 'retry'] else none) }}
{% endmacro %}
