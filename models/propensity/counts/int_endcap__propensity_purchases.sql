-- The moments at which someone bought. A later return does not undo one: it was not known at the time.

select distinct
    customer_id,
    occurred_at as purchased_at
from {{ ref('int_endcap__events') }}
where event_type = 'purchase'

union distinct

select
    baskets.customer_id,
    baskets.purchased_at
from {{ ref('int_endcap__baskets') }} as baskets
where
    {{ endcap.setting('propensity_store_purchases') }}
    and baskets.customer_id is not null
    and baskets.purchased_at is not null
    and baskets.basket_key in (select lines.basket_key from {{ ref('int_endcap__basket_lines') }} as lines)
