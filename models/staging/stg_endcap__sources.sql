{{ config(materialized='view') }}

{% set sources = {} %}
{% for name in endcap.input_names() %}
    {% do sources.update({name: endcap.source_of(name)}) %}
{% endfor %}

select
    {{ endcap.quote_text(tojson({
        'sources': {} if flags.EMPTY else sources,
        'is_demo': endcap.is_demo() and not flags.EMPTY,
        'vocabulary': endcap.declared('stg_endcap__sources'),
        'customer_attributes': endcap.customer_attributes(),
        'folder': endcap.target_path() ~ '/endcap_inputs',
    })) }} as request,
    {{ endcap.quote_text(endcap.package_version()) }} as package_version
