{% macro next_purchase_setting_rules() %}
    {{ return({}) }}
{% endmacro %}
