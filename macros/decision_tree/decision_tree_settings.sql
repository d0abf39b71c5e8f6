{% macro decision_tree_setting_rules() %}
    {{ return({}) }}
{% endmacro %}
