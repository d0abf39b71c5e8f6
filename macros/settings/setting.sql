{# A var's checked value. Checking on every read means that no model ever renders a bad one. #}
{% macro setting(name) %}
    {{ return(endcap.checked_setting(name, endcap.setting_rules()[name])) }}
{% endmacro %}


{% macro default_setting(name) %}
    {{ return(adapter.config.load_dependencies()['endcap'].vars.to_dict()['endcap_' ~ name]) }}
{% endmacro %}


{% macro checked_setting(name, rule) %}
    {% set value = var('endcap_' ~ name, none) %}
    {% if value is none %}
        {{ return(endcap.default_setting(name)) }}
    {% endif %}
    {% if rule.type == 'timestamp' %}
        {% set value = value | string %}
    {% elif rule.type == 'list' and (value is string or value is number) %}
        {% set value = [value] %}
    {% endif %}

    {% set expected = endcap.unmet_rule(value, rule) %}
    {% if expected %}
        {% do endcap.stop('endcap_' ~ name ~ ' is ' ~ value ~ '. Set it to ' ~ expected ~ '.') %}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{# What the rule asks for, in words, if the value breaks it; otherwise none. #}
{% macro unmet_rule(value, rule) %}
    {% set choices = rule.get('choices', []) %}
    {% set among = ' from: ' ~ choices | join(', ') if choices else '' %}

    {% if rule.type in ['integer', 'number'] %}
        {% set is_met = (value is integer or (value is float and rule.type == 'number'))
            and rule.get('min', -1e18) <= value <= rule.get('max', 1e18) %}
        {% set expected = ('a whole number' if rule.type == 'integer' else 'a number')
            ~ (', at least ' ~ rule.min if 'min' in rule else '')
            ~ (', at most ' ~ rule.max if 'max' in rule else '') %}
    {% elif rule.type == 'boolean' %}
        {% set is_met, expected = value is boolean, 'true or false' %}
    {% elif rule.type == 'choice' %}
        {% set is_met, expected = value in choices, 'one of: ' ~ choices | join(', ') %}
    {% elif rule.type == 'timestamp' %}
        {% set is_met = modules.re.fullmatch('\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d:\\d\\d)?)?', value) %}
        {% set expected = 'a date or a time, such as 2024-03-01 or 2024-03-01 18:30' %}
    {% elif rule.type == 'list' %}
        {% set is_met = value is sequence and value is not mapping
            and not value | select('mapping') | list
            and (rule.get('nested') or not value | select('sequence') | reject('string') | list)
            and not (choices and value | reject('in', choices) | list) %}
        {% set expected = 'a list' ~ among %}
    {% elif rule.type == 'mapping' %}
        {% set is_met = value is mapping and not (choices and value.values() | reject('in', choices) | list) %}
        {% set expected = 'a mapping of names to values' ~ among %}
    {% else %}
        {% set is_met = value is string and value | trim %}
        {% set expected = 'a ref(), a source() or the path of a file' if rule.type == 'input' else 'some text' %}
    {% endif %}
    {{ return(none if is_met else expected) }}
{% endmacro %}


{# Every setting but the inputs, which only the models that read them may render. #}
{% macro plain_settings() %}
    {% set settings = {} %}
    {% for name, rule in endcap.setting_rules().items() if rule.type != 'input' %}
        {% do settings.update({name: endcap.checked_setting(name, rule)}) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}


{# The endcap_ vars as written, unrendered, wherever they were set. var() cannot list them. #}
{% macro written_vars() %}
    {% set project_vars = adapter.config.vars.to_dict() %}
    {% set written = {} %}
    {% for scope in [project_vars, project_vars.get('endcap', {}), adapter.config.cli_vars] %}
        {% for name, value in scope.items() if name.lower().startswith('endcap_') %}
            {% do written.update({name: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}


{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('endcap: ' ~ message) %}
{% endmacro %}


{# A value as endcap__settings shows it. #}
{% macro shown_setting(value) %}
    {{ return(value if value is none or value is string else tojson(value)) }}
{% endmacro %}
