-- The stratum of each profile under each stratification; null where the profile lacks a column that it needs.
{% set attributes = endcap.browse_attributes() %}

with profiles as (
    select distinct
        {% for attribute in attributes -%}
            value_{{ loop.index0 }},
        {% endfor -%}
        profile_key
    from {{ ref('int_endcap__browse_visitors') }}
)

select
    profile_key,
    'adjusted' as stratified_by,
    'all' as stratum
from profiles
{% for name, columns in endcap.browse_stratifications().items() %}
    union all
    select
        profile_key,
        {{ endcap.quote_text(name) }} as stratified_by,
        {% for column in columns -%}
            {{ "|| ', ' ||" if not loop.first }} value_{{ attributes.index(column) }}
        {%- endfor %} as stratum
    from profiles
{% endfor %}
