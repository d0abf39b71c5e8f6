{% macro input_names() %}
    {{ return(['transactions', 'orders', 'products', 'customers', 'events', 'identities', 'campaigns', 'upsell_rules', 'upsell_carts', 'upsell_impressions']) }}
{% endmacro %}

{# An input's var as the user wrote it; none where it is not set. #}
{% macro written_input(name) %}
    {{ return(endcap.written_vars().get('endcap_' ~ name)) }}
{% endmacro %}

{% macro is_demo() %}
    {% for name in endcap.input_names() if not name.startswith('upsell_') and endcap.written_input(name) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(project_name == 'endcap') }}
{% endmacro %}

{% macro is_relation(name) %}
    {{ return(modules.re.match('\\s*(\\{\\{-?\\s*)?(ref|source)\\s*\\(', endcap.written_input(name))) }}
{% endmacro %}

{# Where an input is: its `relation` or its `path`, or neither. A ref() in the var becomes a parent of the calling model. #}
{% macro source_of(name) %}
    {% set written = endcap.written_input(name) %}
    {% if written is not string %}
        {{ return({}) }}
    {% elif not endcap.is_relation(name) %}
        {{ return({'path': var('endcap_' ~ name)}) }}
    {% endif %}
    {{ return({'relation': var('endcap_' ~ name) if '{{' in written else render('{{ ' ~ written ~ ' }}')}) }}
{% endmacro %}

{# The customer columns that the settings name, and whether each must be there. No other is read. #}
{% macro customer_attributes() %}
    {% set attributes = {} %}
    {% for name in endcap.browse_attributes() %}
        {% do attributes.update({name: name not in endcap.default_setting('browse_strata')}) %}
    {% endfor %}
    {{ return(dict({'age': false} if 'age_band' in attributes else {}, **attributes)) }}
{% endmacro %}
