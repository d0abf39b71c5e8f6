{{ config(materialized='view') }}

{% set files = [] %}
{% for name, rule in endcap.setting_rules().items() if rule.type == 'input' and endcap.file_format(name) == 'table' %}
    {% do files.append(endcap.file_request(name, rule)) %}
{% endfor %}

select {{ endcap.quote_text(tojson(files)) }} as requests
