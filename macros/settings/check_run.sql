{# Stops a run before its first model if a var is unknown or breaks its rule in _settings.yml. #}
{% macro check_run() %}
    {% if not execute or not endcap.own_nodes(['model', 'test']) | select('in', selected_resources) | list %}
        {{ return('') }}
    {% endif %}
    {% set rules, settings = endcap.declared('stg_endcap__settings').rules, endcap.settings() %}
    {% set known = rules | list + endcap.input_names() %}

    {% for name, value in endcap.written_vars().items() %}
        {% set short = name.removeprefix('endcap_') %}
        {% if modules.re.match('(?i)\\s*postgres(ql)?://([^/@:]*:[^/]*@|[^#]*[?&](ssl)?password=)', value | string) %}
            {% do endcap.stop(name ~ ' holds a password. Take it out, and put it in PGPASSWORD or ~/.pgpass.') %}
        {% endif %}
        {% if short not in known %}
            {% set similar = modules.re.findall('\\w*(?:' ~ modules.re.findall('[a-z]{4}', short | lower) | join('|') ~ ')\\w*', known | join(' ')) %}
            {% do endcap.stop(name ~ ' is not a setting. Correct or remove it; ' ~ (
                'similar names are endcap_' ~ similar | join(', endcap_') if 0 < similar | length < 40 else "endcap's dbt_project.yml lists them all"
            ) ~ '.') %}
        {% elif value is not none %}
            {% set expected = endcap.unmet_rule(settings.get(short, value), rules.get(short, {'type': 'input'})) %}
            {% do endcap.stop(name ~ ' is ' ~ value ~ '. Set it to ' ~ expected ~ '.') if expected %}
        {% endif %}
    {% endfor %}
    {% if settings.as_of and run_query('select ' ~ endcap.given_as_of() ~ ' is null')[0][0] %}
        {% do endcap.stop('endcap_as_of is ' ~ settings.as_of ~ ', which is not in the calendar. Write it as year-month-day.') %}
    {% endif %}
    {% for name, mapping in settings.columns.items() %}
        {% do endcap.check_column_mapping(name, mapping) %}
    {% endfor %}

    {% if endcap.is_demo() %}
        {% do log('endcap: no input is set, so this run uses the demo, a simulated retailer.', info=true) %}
    {% elif not endcap.written_input('transactions') and not endcap.written_input('events') %}
        {% do endcap.stop('there is nothing to analyse. Set endcap_transactions, endcap_events or both.') %}
    {% endif %}
    {% if endcap.is_spark() %}
        {% do endcap.check_spark() %}
    {% elif adapter.type() != 'duckdb' %}
        {% do endcap.stop('it runs on DuckDB, and counts on Spark, but this target is ' ~ adapter.type() ~ '.') %}
    {% endif %}
    {{ return('') }}
{% endmacro %}

{# What the rule asks for, in words, if the value breaks it; otherwise none. #}
{% macro unmet_rule(value, rule) %}
    {% set choices = rule.get('choices', []) %}
    {% set among = ' from: ' ~ choices | join(', ') if choices else '' %}
    {% set limits = (', at least ' ~ rule.min if 'min' in rule else '') ~ (', at most ' ~ rule.max if 'max' in rule else '') %}
    {% set is_in_range = (value is integer or value is float) and rule.get('min', -1e18) <= value <= rule.get('max', 1e18) %}
    {% set entries = value.values() if value is mapping else value if endcap.is_list(value) else [] %}
    {% set are_chosen = not (choices and entries | reject('in', choices) | list) %}
    {% set are_flat = not entries | select('mapping' if rule.get('nested') else 'sequence') | reject('string') | list %}
    {% set is_met, expected = {
        'integer': (is_in_range and value is integer, 'a whole number' ~ limits),
        'number': (is_in_range, 'a number' ~ limits),
        'boolean': (value is boolean, 'true or false'),
        'choice': (value in choices, 'one of: ' ~ choices | join(', ')),
        'list': (are_chosen and are_flat, 'a list' ~ among),
        'mapping': (value is mapping and are_chosen, 'a mapping of names to values' ~ among),
        'text': (value is string and value | trim, 'some text'),
        'input': (value is string and value | trim, 'a ref(), a source(), the path of a file or a PostgreSQL URL'),
        'zone': (value is string and value in modules.pytz.all_timezones_set, 'a zone name such as Europe/London'),
        'time': (
            modules.re.fullmatch('\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d:\\d\\d)?)?', value | string),
            'a date or a time, such as 2024-03-01 or 2024-03-01 18:30'
        ),
    }[rule.type] %}
    {{ return(none if is_met else expected) }}
{% endmacro %}

{% macro check_column_mapping(name, mapping) %}
    {% set input = endcap.declared('stg_endcap__sources').inputs.get(name) %}
    {% if not input or mapping is not mapping %}
        {% do endcap.stop('endcap_columns has the entry ' ~ name ~ '. Name an input and its columns, as in {transactions: {basket_id: InvoiceNo}}.') %}
    {% endif %}
    {% for column in mapping if column not in input.columns and 'other_columns' not in input %}
        {% do endcap.stop(
            'endcap_columns maps ' ~ name ~ '.' ~ column ~ ', which endcap does not read. The columns of ' ~ name ~ ' are: ' ~ input.columns | join(', ') ~ '.'
        ) %}
    {% endfor %}
{% endmacro %}
