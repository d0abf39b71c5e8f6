{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('endcap: ' ~ message) %}
{% endmacro %}

{# SQL that stops the run with a message, which is itself SQL. #}
{% macro refuse(message) -%}
    {{ endcap.on_engine('error', 'raise_error') }}('endcap: ' || {{ message }})
{%- endmacro %}

{# A post-hook that prints the `note` of each of the model's rows. #}
{% macro print_notes() %}
    {% for row in (run_query('select note from ' ~ this ~ ' where note is not null order by note') if execute else []) %}
        {% do log('endcap: ' ~ row[0], info=true) %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}

{# dbt gives only a test's name. This says which assertion broke, and what a warning means and what to do about it. #}
{% macro explain_tests(results) %}
    {% for result in results if result.node.package_name == 'endcap' and result.node.resource_type == 'test' %}
        {% if result.status in ['warn', 'fail'] and result.node.description %}
            {% do log('endcap: ' ~ result.node.description | trim ~ ' (' ~ result.node.name ~ ')', info=true) %}
        {% elif result.status == 'fail' and result.node.name.startswith('assert_') %}
            {% for assertion, row_count in run_query(result.node.compiled_code) %}
                {% do log('endcap: ' ~ result.node.name[7:] ~ ' breaks "' ~ assertion ~ '" ' ~ row_count ~ ' times.', info=true) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
