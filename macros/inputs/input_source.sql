{# An input's var as the user wrote it; none where it is not set. #}
{% macro written_input(name) %}
    {{ return(endcap.written_vars().get('endcap_' ~ name)) }}
{% endmacro %}


{% macro is_demo() %}
    {% set given = [] %}
    {% for name in ['transactions', 'products', 'customers', 'events', 'identities'] if endcap.written_input(name) is not none %}
        {% do given.append(name) %}
    {% endfor %}
    {{ return(project_name == 'endcap' and not given) }}
{% endmacro %}


{# 'parquet' or 'json' for files that DuckDB reads in place, 'table' for other files, none for a relation or no input. #}
{% macro file_format(name) %}
    {% set written = endcap.written_input(name) %}
    {% if written is none or modules.re.match('\s*(\{\{-?\s*)?(ref|source)\s*\(', written | string) %}
        {{ return(none) }}
    {% endif %}
    {% set path = endcap.setting(name) | lower %}
    {% if modules.re.search('\.(parquet|parq|pq)$', path) %}
        {{ return('parquet') }}
    {% endif %}
    {{ return('json' if modules.re.search('\.(json|jsonl|ndjson)(\.gz)?$', path) else 'table') }}
{% endmacro %}


{# Where raw_endcap__files leaves a text file or spreadsheet as Parquet, for staging to read. #}
{% macro copy_folder(name) %}
    {{ return(adapter.config.project_target_path ~ '/endcap_inputs/' ~ name) }}
{% endmacro %}


{# What to select an input from; none where there is nothing to read. #}
{% macro input_source(name, has_demo) %}
    {% set format = endcap.file_format(name) %}

    {% if endcap.written_input(name) is none %}
        {% if not (has_demo and endcap.is_demo()) %}
            {{ return(none) }}
        {% endif %}
        {% set source = ref('demo_endcap__' ~ name) %}
        {{ return(source if endcap.is_building() else none) }}

    {% elif format == 'table' %}
        {% do ref('raw_endcap__files') %}
        {% set copies = endcap.quote_text(endcap.copy_folder(name) ~ '/*.parquet') %}
        {{ return('read_parquet(' ~ copies ~ ', union_by_name = true)' if endcap.is_building() else none) }}

    {% elif format %}
        {% set options = 'union_by_name = true' ~ (', sample_size = -1' if format == 'json' else '') %}
        {{ return('read_' ~ format ~ '(' ~ endcap.quote_text(endcap.setting(name)) ~ ', ' ~ options ~ ')') }}
    {% endif %}

    {% set value = endcap.setting(name) %}
    {% set source = value if '{{' in endcap.written_input(name) else render('{{ ' ~ value ~ ' }}') %}
    {{ return(source if endcap.is_building() else none) }}
{% endmacro %}


{# Other commands, such as docs generate, must work before a source table exists, and see an empty input instead. #}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ['run', 'build', 'retry']) }}
{% endmacro %}


{# What raw_endcap__files needs to copy a file: where it is, where it goes, and the headers that mark its header row. #}
{% macro file_request(name, rule) %}
    {% set headers = [] %}
    {% for column in rule.columns %}
        {% do headers.extend(endcap.mapped_headers(name, column)) %}
    {% endfor %}
    {{ return({
        'name': name,
        'pattern': endcap.setting(name),
        'folder': endcap.copy_folder(name),
        'headers': headers | select('string') | list,
        'has_header': not headers | select('integer') | list,
    }) }}
{% endmacro %}
