with purchases as (
    select
        min(purchased_at) as first_purchased_at,
        max(purchased_at) as last_purchased_at
    from {{ ref('stg_endcap__transactions') }}
    where set_aside_reason is null
),

events as (
    select
        min(occurred_at) as first_occurred_at,
        max(occurred_at) as last_occurred_at
    from {{ ref('stg_endcap__events') }}
    where set_aside_reason is null
)

select
    coalesce(
        {{ endcap.given_as_of() }},
        date_trunc('second', greatest(purchases.last_purchased_at, events.last_occurred_at)) + interval '1' second
    ) as as_of,
    purchases.first_purchased_at,
    purchases.last_purchased_at,
    events.first_occurred_at,
    events.last_occurred_at
from purchases
cross join events
