{{ config(materialized='staged') }}

{% set attributes = endcap.browse_attributes() %}
{# An age that is a band already, such as 45-54, 65+ or under 18. #}
{% set band = '(?i)^(\\d+ ?(-|–|to) ?\\d+|\\d+ ?\\+|(under|over|<|>) ?\\d+)$' %}

with input as (
    {{ endcap.read_input('customers') }}
),

entries as (
    select
        customer_id,
        {{ endcap.each_in('attributes') }} as entry
    from input
),

written as (
    select
        customer_id,
        entry['name'] as attribute,
        entry['value'] as value
    from entries
    where customer_id is not null and entry['value'] is not null
),

ages as (
    select
        *,
        try_cast(replace(value, ',', '.') as double) as age
    from written
    where
        attribute = 'age'
        and customer_id not in (
            select banded.customer_id from written as banded
            where banded.attribute = 'age_band'
        )
),

with_bands as (
    select * from written

    union all

    select
        customer_id,
        'age_band' as attribute,
        case
            when age is null and {{ endcap.matches('value', band) }} then value
            when age < 1 or age > 120 then null
            when age < 18 then 'under 18'
            when age < 26 then '18-25'
            when age < 36 then '26-35'
            when age < 46 then '36-45'
            when age < 56 then '46-55'
            when age < 66 then '56-65'
            when age >= 66 then 'over 65'
        end as value
    from ages
)

select * from with_bands
where value is not null and {{ endcap.is_in('attribute', attributes) }}
