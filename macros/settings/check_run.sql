{# Stops a run before its first model if a var is unknown or out of range, or an input is missing. #}
{% macro check_run() %}
    {% if not execute or not selected_resources | select('in', endcap.own_models()) | list %}
        {{ return('') }}
    {% endif %}

    {% set rules = endcap.setting_rules() %}
    {% for name in endcap.written_vars() if not (name.startswith('endcap_') and name.removeprefix('endcap_') in rules) %}
        {% set similar = [] %}
        {% for known in rules if known.split('_') | select('in', name.lower().split('_')) | list or known[:4] == name[7:11] %}
            {% do similar.append('endcap_' ~ known) %}
        {% endfor %}
        {% do endcap.stop(
            name ~ ' is not a setting. Correct or remove it; '
            ~ ('similar names are ' ~ similar | join(', ') if similar else "endcap's dbt_project.yml lists them all") ~ '.'
        ) %}
    {% endfor %}

    {% set settings = endcap.plain_settings() %}
    {% if settings.timezone not in modules.pytz.all_timezones_set %}
        {% do endcap.stop('endcap_timezone is ' ~ settings.timezone ~ '. Set it to a zone name such as Europe/London.') %}
    {% endif %}
    {% if settings.as_of and run_query('select ' ~ endcap.given_as_of() ~ ' is null')[0][0] %}
        {% do endcap.stop('endcap_as_of is ' ~ settings.as_of ~ ', which is not in the calendar. Write it as year-month-day.') %}
    {% endif %}
    {% for name, mapping in settings.columns.items() %}
        {% do endcap.check_column_mapping(name, mapping, rules) %}
    {% endfor %}

    {% if endcap.is_demo() %}
        {% do log('endcap: no input is set, so this run uses the demo, a simulated retailer.', info=true) %}
    {% elif not endcap.written_input('transactions') and not endcap.written_input('events') %}
        {% do endcap.stop('there is nothing to analyse. Set endcap_transactions, endcap_events or both.') %}
    {% endif %}
    {% do adapter.dispatch('check_inputs', 'endcap')(endcap.inputs_of(rules)) %}
    {{ return('') }}
{% endmacro %}


{# A run that finishes from Spark's counts reads no input. #}
{% macro default__check_inputs(inputs) %}
    {% for name in inputs if endcap.file_format(name) and not endcap.setting('hand_off') %}
        {% set path = endcap.setting(name) %}
        {% if not run_query('select count(*) from glob(' ~ endcap.quote_text(path) ~ ')')[0][0] %}
            {% do endcap.stop('no file matches ' ~ path ~ '. Correct the path in endcap_' ~ name ~ '.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro own_models() %}
    {{ return(
        graph.nodes.values() | selectattr('package_name', 'eq', 'endcap') | selectattr('resource_type', 'eq', 'model')
        | map(attribute='unique_id') | list
    ) }}
{% endmacro %}


{% macro check_column_mapping(name, mapping, rules) %}
    {% if rules.get(name, {}).get('type') != 'input' or mapping is not mapping %}
        {% do endcap.stop(
            'endcap_columns has the entry ' ~ name ~ '. Name an input and its columns, as in {transactions: {basket_id: InvoiceNo}}.'
        ) %}
    {% endif %}
    {% for column in mapping if column not in rules[name].columns and not rules[name].get('keeps_other_columns') %}
        {% do endcap.stop(
            'endcap_columns maps ' ~ name ~ '.' ~ column ~ ', which endcap does not read. The columns of ' ~ name
            ~ ' are: ' ~ rules[name].columns | join(', ') ~ '.'
        ) %}
    {% endfor %}
{% endmacro %}
