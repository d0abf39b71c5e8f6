-- One row: which purchases are the outcome.
{% set channel = endcap.quote_text(endcap.setting('browse_channel')) %}
{% set usable_baskets -%}
    select 1 from {{ ref('int_endcap__baskets') }} where customer_key is not null and purchased_at is not null
{%- endset %}

select
    case
        when {{ channel }} != 'auto' then {{ channel }}
        when not exists ({{ usable_baskets }}) then 'events'
        when exists ({{ usable_baskets }} and channel = 'store') then 'store'
        else 'any'
    end as outcome
