{# All that endcap needs from dbt and has no public way to get. #}

{# var() cannot give a default that has been overridden. #}
{% macro default_setting(name) %}
    {{ return(adapter.config.load_dependencies()['endcap'].vars.to_dict()['endcap_' ~ name]) }}
{% endmacro %}

{# The endcap_ vars as written, wherever they were set. var() cannot list them, and renders each that it reads. #}
{% macro written_vars() %}
    {% set project_vars, written = adapter.config.vars.to_dict(), {} %}
    {% for scope in [project_vars, project_vars.get('endcap', {}), adapter.config.cli_vars] %}
        {% for name in scope if name.lower().startswith('endcap_') %}
            {% do written.update({name: scope[name]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}

{% macro package_version() %}
    {{ return(adapter.config.load_dependencies()['endcap'].version) }}
{% endmacro %}

{% macro target_path() %}
    {{ return(adapter.config.project_target_path) }}
{% endmacro %}

{# dbt-spark leaves it out of `target`. #}
{% macro connection_method() %}
    {{ return(adapter.config.credentials.method | default(none)) }}
{% endmacro %}

{# A view over clean Parquet, which costs less to read again than to copy; otherwise a table. Only the data shows which. #}
{% materialization staged, default %}
    {% set kind = 'view' if '/* read in place */' in sql else 'table' %}
    {{ return(context['materialization_' ~ kind ~ '_' ~ adapter.type()]()) }}
{% endmaterialization %}
