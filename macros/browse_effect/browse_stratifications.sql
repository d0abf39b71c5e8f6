{# endcap_browse_strata as a mapping from each stratification's name to its columns. #}
{% macro browse_stratifications() %}
    {% set stratifications = {} %}
    {% for entry in endcap.setting('browse_strata') %}
        {% set columns = [entry] if entry is string else entry %}
        {% if not columns or columns | reject('string') | list or columns == ['adjusted'] %}
            {% do endcap.stop(
                'endcap_browse_strata holds ' ~ entry ~ '. Give a customer column or a list of them; "adjusted" is taken by the headline.'
            ) %}
        {% endif %}
        {% do stratifications.update({columns | join(' x '): columns}) %}
    {% endfor %}
    {{ return(stratifications) }}
{% endmacro %}

{# Every customer column in use. The models call them value_0, value_1 and so on, so a name is never an identifier. #}
{% macro browse_attributes() %}
    {{ return(endcap.browse_stratifications().values() | sum(start=[]) | unique(case_sensitive=true) | list) }}
{% endmacro %}
