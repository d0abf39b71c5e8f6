{# A var's value, which check_run has checked. The parse sees only defaults, so no value can break it. #}
{% macro setting(name) %}
    {% set default = endcap.default_setting(name) %}
    {% set value = var('endcap_' ~ name, none) if execute else none %}
    {% if value is none %}
        {{ return(default) }}
    {% elif endcap.is_list(default) and not endcap.is_list(value) %}
        {{ return([value]) }}
    {% endif %}
    {{ return(value | string if name == 'as_of' else value) }}
{% endmacro %}

{# Every setting by name. The inputs are not among them: only the models that read them may render their ref(). #}
{% macro settings() %}
    {% set settings = {} %}
    {% for name in endcap.declared('stg_endcap__settings').rules %}
        {% do settings.update({name: endcap.setting(name)}) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}

{# What a model's YAML declares under meta. It is empty during the parse. #}
{% macro declared(model_name) %}
    {{ return(graph.nodes['model.endcap.' ~ model_name].config.meta if execute else {}) }}
{% endmacro %}

{% macro is_list(value) %}
    {{ return(value is sequence and value is not string and value is not mapping) }}
{% endmacro %}
