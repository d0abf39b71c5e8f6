{{ config(materialized='staged') }}

{% set attributes = endcap.customer_attributes_in_use() %}
{% set age = {'age': 'number'} if 'age_band' in attributes else {} %}
{# An age that is a band already, such as 45-54, 65+ or under 18. #}
{% set band = '(?i)^(\\d+ ?(-|–|to) ?\\d+|\\d+ ?\\+|(under|over|<|>) ?\\d+)$' %}

with input as (
    {{ endcap.read_input(
        'customers',
        has_demo=true,
        extra_columns=dict(dict.fromkeys(attributes, 'id'), **age),
        also_required=attributes | reject('in', endcap.default_setting('browse_strata')) | list
    ) }}
),

banded as (
    select
        {% for attribute in attributes if attribute not in ['age_band', 'customer_id'] -%}
            {{ endcap.quote_name(attribute) }},
        {% endfor -%}
        {% if age -%}
            coalesce(age_band, case
                when unreadable_column = 'age' and {{ endcap.matches('unreadable_value', band) }} then unreadable_value
                when age < 1 or age > 120 then null
                when age < 18 then 'under 18'
                when age < 26 then '18-25'
                when age < 36 then '26-35'
                when age < 46 then '36-45'
                when age < 56 then '46-55'
                when age < 66 then '56-65'
                when age >= 66 then 'over 65'
            end) as age_band,
        {% endif -%}
        customer_id
    from input
)

{{ endcap.as_attributes('banded', 'customer_id', attributes) }}
