{% set rows = [] %}
{% set settings = endcap.settings() %}
{% for name in endcap.input_names() + settings | list if name != 'as_of' %}
    {% set value = settings[name] if name in settings else endcap.written_input(name) %}
    {% set shown = value if value is none or value is string else tojson(value) %}
    {% do rows.append((name, shown, value == endcap.default_setting(name))) %}
{% endfor %}

select
    'endcap_as_of' as setting_name,
    cast(as_of as string) as value,
    {{ endcap.setting('as_of') is none }} as is_default
from {{ ref('int_endcap__span') }}

union all

select
    given.setting_name,
    given.value,
    given.is_default
from (
    values
    {% for name, value, is_default in rows -%}
        ('endcap_{{ name }}', {{ 'null' if value is none else endcap.quote_text(value) }}, {{ is_default }}),
    {% endfor -%}
    ('data_source', '{{ "simulated demo" if endcap.is_demo() else "your inputs" }}', {{ endcap.is_demo() }})
) as given (setting_name, value, is_default)
