{% macro propensity_setting_rules() %}
    {{ return({}) }}
{% endmacro %}
