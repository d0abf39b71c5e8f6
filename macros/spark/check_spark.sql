{# Stops a Spark run that could not give DuckDB's results, before its first model. #}
{% macro check_spark() %}
    {% if endcap.is_demo() %}
        {% do endcap.stop('the demo cannot run on Spark. Set endcap_transactions, endcap_events or both.') %}
    {% elif endcap.setting('presets') %}
        {% do endcap.stop('presets do not run on Spark. Give inputs with the documented columns, and unset endcap_presets.') %}
    {% endif %}

    {% for name, needed in {
        'spark.sql.session.timeZone': 'UTC',
        'spark.sql.variable.substitute': 'false',
        'spark.sql.parquet.mergeSchema': 'true',
        'spark.sql.timestampType': 'TIMESTAMP_LTZ',
        'spark.sql.parser.escapedStringLiterals': 'false',
    }.items() if run_query('set ' ~ name)[0][1] | lower not in [needed | lower, 'etc/' ~ needed | lower] %}
        {% do endcap.stop('set ' ~ name ~ ' to "' ~ needed ~ '" under server_side_parameters in your Spark profile.') %}
    {% endfor %}

    {% for name in endcap.input_names() if endcap.written_input(name) and not endcap.is_relation(name) %}
        {% do endcap.check_spark_file(name, endcap.source_of(name).path) %}
    {% endfor %}
    {% do endcap.check_spark_path('hand_off', endcap.setting('hand_off')) if endcap.setting('hand_off') %}
    {% if endcap.selected_models() | reject('in', endcap.counting_models()) | list %}
        {% do endcap.stop('only the counts run on Spark. Select tag:counts, and finish on DuckDB.') %}
    {% endif %}
{% endmacro %}

{# Only a local session shares this machine's working folder. #}
{% macro check_spark_path(name, path) %}
    {% set is_local = endcap.connection_method() == 'session' and run_query('set spark.master')[0][1].startswith('local') %}
    {% if not is_local and not modules.re.match('/|\\w+:', path) %}
        {% do endcap.stop('endcap_' ~ name ~ ' is ' ~ path ~ ', which is another place on each machine. Give a whole path or a URL.') %}
    {% endif %}
{% endmacro %}

{% macro check_spark_file(name, path) %}
    {% do endcap.check_spark_path(name, path) %}
    {% if not endcap.is_plain({'path': path}) %}
        {% do endcap.stop('on Spark, endcap_' ~ name ~ ' must be Parquet, a ref() or a source(), and it is ' ~ path ~ '.') %}
    {% elif '**' in path %}
        {% do endcap.stop('Spark does not search folders for ' ~ path ~ '. Write a * for each level, or use a source().') %}
    {% endif %}

    {# DuckDB makes a column of a folder named store_id=7. Spark does so only below the path that it is given. #}
    {% set rows = run_query('select * from ' ~ endcap.parquet_source(path) ~ ' where false') %}
    {% for file in run_query('select _metadata.file_path from ' ~ endcap.parquet_source(path) ~ ' limit 1').columns[0] %}
        {% for column in modules.re.findall('/([^/=]+)=[^/]*(?=/)', file) if column not in rows.column_names %}
            {% do endcap.stop('Spark would not read ' ~ column ~ ' from the folder names of ' ~ path ~ '. Use a source().') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
