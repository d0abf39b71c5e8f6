{#
    A Spark run leaves in endcap_hand_off, as Parquet, the counts that are marts or that other models read. A DuckDB run
    loads them as tables, so its models ref them as usual. `contents` lists the tables of the last run, and is written last.
#}

{% macro start_hand_off() %}
    {% if endcap.is_handing_off() and endcap.is_spark() %}
        {# If this run fails, the counts of an earlier one must not pass for its own. #}
        {% do endcap.write_contents([]) %}
    {% elif endcap.is_handing_off() %}
        {{ endcap.load_counts() }}
    {% endif %}
{% endmacro %}

{% macro is_handing_off() %}
    {{ return(endcap.is_building() and endcap.setting('hand_off') and endcap.selected_models()) }}
{% endmacro %}

{% macro end_hand_off(results) %}
    {% if not endcap.is_spark() or not endcap.is_handing_off() or results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
        {{ return('') }}
    {% endif %}
    {% set tables = endcap.handed_counts(endcap.all_models()) | selectattr('unique_id', 'in', selected_resources) | list %}
    {% for table in tables %}
        {% set columns = [] %}
        {% for name, type, _ in run_query('describe select * from ' ~ table.relation_name) %}
            {% set column = endcap.quote_name(name) %}
            {% do columns.append('cast(' ~ column ~ ' as timestamp_ntz) as ' ~ column if type == 'timestamp' else column) %}
        {% endfor %}
        {% do endcap.write_parquet(table.name, 'select ' ~ columns | join(', ') ~ ' from ' ~ table.relation_name) %}
    {% endfor %}
    {% do endcap.write_contents(tables | map(attribute='name') | list) %}
    {% do log('endcap: wrote ' ~ tables | length ~ ' tables to ' ~ endcap.setting('hand_off') ~ '.', info=true) %}
    {{ return('') }}
{% endmacro %}

{% macro write_contents(tables) %}
    {% set contents = {'tables': tables, 'settings': endcap.shared_settings()} %}
    {% do endcap.write_parquet('contents', 'select ' ~ endcap.quote_text(tojson(contents)) ~ ' as contents') %}
{% endmacro %}

{% macro write_parquet(name, query) %}
    {% do run_query('insert overwrite directory ' ~ endcap.quote_text(endcap.setting('hand_off') ~ '/' ~ name) ~ ' using parquet ' ~ query) %}
{% endmacro %}

{% macro load_counts() %}
    {% if endcap.counting_models() | select('in', selected_resources) | list %}
        {% do endcap.stop(
            'endcap_hand_off is set, so the counts come from Spark. Leave them out with --exclude tag:counts, or unset it.'
        ) %}
    {% endif %}

    {% set written = endcap.checked_contents() %}
    {% set finishing = endcap.all_models() | select('in', selected_resources) | list %}
    {% for id in endcap.counts_read_by(finishing) if graph.nodes[id].name not in written %}
        {% do endcap.stop(
            endcap.setting('hand_off') ~ ' lacks ' ~ graph.nodes[id].name
            ~ '. Run the counts on Spark to the end, for every method selected here.'
        ) %}
    {% endfor %}

    {% for table in endcap.handed_counts(finishing) if table.name in written %}
        {% set existing = adapter.get_relation(table.database, table.schema, table.alias) %}
        {% set files = 'read_parquet(' ~ endcap.handed_files(table.name) ~ ', hive_partitioning = false)' %}
        create schema if not exists {{ api.Relation.create(table.database, table.schema) }};
        {% if existing and existing.is_view %}drop view {{ table.relation_name }};{% endif %}
        {% if table.config.contract.enforced %}
            create or replace table {{ table.relation_name }} (
                {% for column in table.columns.values() -%}
                    {{ column.name }} {{ column.data_type }}
                    {{ 'not null' if column.constraints | selectattr('type', 'eq', 'not_null') | list }},
                {% endfor %}
            );
            insert into {{ table.relation_name }} by name from {{ files }};
        {% else %}
            create or replace table {{ table.relation_name }} as from {{ files }};
        {% endif %}
    {% endfor %}
{% endmacro %}

{# The names of the tables handed off, once they are known to have been counted under this run's settings. #}
{% macro checked_contents() %}
    {% set files = endcap.handed_files('contents') %}
    {% if not run_query('select count(*) from glob(' ~ files ~ ')')[0][0] %}
        {% do endcap.stop(endcap.setting('hand_off') ~ ' holds no counts. Run them on Spark first, or correct endcap_hand_off.') %}
    {% endif %}
    {% set contents = fromjson(run_query('select contents from read_parquet(' ~ files ~ ')')[0][0]) %}
    {% for name, value in fromjson(tojson(endcap.shared_settings())).items() if value != contents.settings.get(name) %}
        {% do endcap.stop(
            'endcap_' ~ name ~ ' is ' ~ value ~ ', and was ' ~ contents.settings.get(name) ~ ' on Spark. Give both runs the same.'
        ) %}
    {% endfor %}
    {{ return(contents.tables) }}
{% endmacro %}

{# What both runs must agree on. The folder itself may move between them. #}
{% macro shared_settings() %}
    {{ return(dict(endcap.settings(), hand_off=none, version=endcap.package_version())) }}
{% endmacro %}

{% macro handed_files(name) %}
    {{ return(endcap.quote_text(modules.re.sub('([*?[])', '[\\1]', endcap.setting('hand_off')) ~ '/' ~ name ~ '/*.parquet')) }}
{% endmacro %}
