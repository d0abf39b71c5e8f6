{% set rows = [] %}
{% for name, rule in endcap.setting_rules().items() if name != 'as_of' %}
    {% set value = endcap.written_input(name) if rule.type == 'input' else endcap.checked_setting(name, rule) %}
    {% do rows.append((name, endcap.shown_setting(value), value == endcap.default_setting(name))) %}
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
