-- One row: which purchases are the outcome.
{% set channel = endcap.quote_text(endcap.setting('browse_channel')) %}

with usable_baskets as (
    select
        count(*) as basket_count,
        count(*) filter (where channel = 'store') as store_basket_count
    from {{ ref('int_endcap__baskets') }}
    where customer_key is not null and purchased_at is not null
)

select
    case
        when basket_count = 0 and {{ channel }} != 'store' then 'events'
        when {{ channel }} != 'auto' then {{ channel }}
        when store_basket_count > 0 then 'store'
        else 'any'
    end as outcome
from usable_baskets
