{# Where raw_endcap__files leaves a text file or spreadsheet as Parquet, for staging to read. #}
{% macro copy_folder(name) %}
    {{ return(adapter.config.project_target_path ~ '/endcap_inputs/' ~ name) }}
{% endmacro %}


{# What raw_endcap__files needs to copy an input: where it is, where it goes, and the headers that staging may use. #}
{% macro file_request(name, rule) %}
    {% set preset = endcap.preset_of(name) %}
    {% set headers = preset.required + preset.optional if preset else ['timestamp', 'datetime', 'date', 'time'] %}
    {% for column in (rule.columns | list) + (endcap.customer_attributes_in_use() + ['age'] if name == 'customers' else []) %}
        {% do headers.extend(endcap.mapped_headers(name, column)) %}
    {% endfor %}
    {% set sheets = endcap.setting('sheets').get(name, []) %}
    {% set has_header = not headers | select('integer') | list %}

    {{ return({
        'name': name,
        'pattern': endcap.setting(name),
        'folder': endcap.copy_folder(name),
        'headers': headers | select('string') | list,
        'has_header': has_header,
        'keeps_every_column': name == 'products' or not has_header,
        'sheets': (sheets if sheets is sequence and sheets is not string else [sheets]) | map('string') | list,
        'is_click_log': name == 'events' and 'click_log' in endcap.setting('presets'),
    }) }}
{% endmacro %}
