-- The moments at which a visitor bought. A later return does not undo one: it was not known at the time.

select distinct
    visitor_key,
    occurred_at as purchased_at
from {{ ref('int_endcap__events') }}
where event_type = 'purchase'

union distinct

select
    visitors.visitor_key,
    baskets.purchased_at
from {{ ref('int_endcap__baskets') }} as baskets
inner join {{ ref('int_endcap__visitors') }} as visitors on baskets.customer_id = visitors.customer_id
where
    {{ endcap.setting('propensity_store_purchases') }}
    and baskets.purchased_at is not null
    and baskets.basket_key in (select lines.basket_key from {{ ref('int_endcap__basket_lines') }} as lines)
