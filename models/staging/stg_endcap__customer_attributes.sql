{{ config(materialized='staged') }}

{% set attributes = endcap.browse_attributes() %}
{# An age that is a band already, such as 45-54, 65+ or under 18. #}
{% set band = '(?i)^(\\d+ ?(-|–|to) ?\\d+|\\d+ ?\\+|(under|over|<|>) ?\\d+)$' %}

with input as (
    {{ endcap.read_input('customers') }}
),

aged as (
    select
        *,
        try_cast(replace(attributes['age'], ',', '.') as double) as age
    from input
    where customer_id is not null
),

described as (
    select
        customer_id,
        attributes,
        coalesce(attributes['age_band'], case
            when {{ endcap.matches("attributes['age']", band) }} then attributes['age']
            when age < 1 or age > 120 then null
            when age < 18 then 'under 18'
            when age < 26 then '18-25'
            when age < 36 then '26-35'
            when age < 46 then '36-45'
            when age < 56 then '46-55'
            when age < 66 then '56-65'
            when age >= 66 then 'over 65'
        end) as age_band
    from aged
),

entries as (
    select
        customer_id,
        'age_band' as attribute,
        age_band as value
    from described
    where {{ 'age_band' in attributes }}
    {% for attribute in attributes if attribute != 'age_band' %}
        union all
        select
            customer_id,
            {{ endcap.quote_text(attribute) }} as attribute,
            attributes[{{ endcap.quote_text(attribute) }}] as value
        from described
    {% endfor %}
)

select * from entries
where value is not null
