{% macro upsell_setting_rules() %}
    {{ return({}) }}
{% endmacro %}
