-- The visitors whose purchases can be seen. A profile is one combination of values of the strata's columns.
{% set attributes = endcap.browse_attributes() %}
{% set profile_key -%}
    {% if attributes -%}
        cast(dense_rank() over (
            order by value_{{ range(attributes | length) | join(' nulls last, value_') }} nulls last
        ) as int)
    {%- else %}1{% endif %}
{%- endset %}

with visitors as (
    select distinct
        people.visitor_key,
        people.customer_id
    from {{ ref('int_endcap__visitors') }} as people
    inner join {{ ref('int_endcap__browse_activity') }} as activity on people.visitor_key = activity.visitor_key
    where activity.is_observable
),

-- Visitors are often a small share of the customers, and an inner join lets the engine narrow to them first.
known as (
    select attributes.*
    from {{ ref('int_endcap__customer_attributes') }} as attributes
    inner join visitors on attributes.customer_id = visitors.customer_id
),

described as (
    select
        {% for attribute in attributes -%}
            max(known.value) filter (where known.attribute = {{ endcap.quote_text(attribute) }})
                as value_{{ loop.index0 }},
        {% endfor -%}
        visitors.visitor_key,
        visitors.customer_id
    from visitors
    left join known on visitors.customer_id = known.customer_id
    group by visitors.visitor_key, visitors.customer_id
)

select
    *,
    {{ profile_key }} as profile_key
from described
