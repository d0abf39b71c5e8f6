-- The moments at which the person behind a history bought, and from when that was known. A later return does not undo
-- one: it was not known at the time.
with bought as (
    select distinct
        customer_id,
        occurred_at as purchased_at
    from {{ ref('int_endcap__events') }}
    where event_type = 'purchase'

    union distinct

    select
        customer_id,
        purchased_at
    from {{ ref('int_endcap__baskets') }}
    where
        {{ endcap.setting('propensity_store_purchases') }}
        and purchased_at is not null
        and basket_key in (select lines.basket_key from {{ ref('int_endcap__basket_lines') }} as lines)
)

select distinct
    histories.history_key,
    bought.purchased_at,
    histories.known_at
from bought
inner join {{ ref('int_endcap__propensity_histories') }} as histories on bought.customer_id = histories.customer_id
