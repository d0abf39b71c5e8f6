{% macro browse_effect_setting_rules() %}
    {{ return({}) }}
{% endmacro %}
