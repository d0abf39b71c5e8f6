-- Whose history each visitor's events are part of. The live window joins all of a person's devices. A past window may
-- join a device only from when the link was known, as links are often made by the very purchase that it predicts.
with visitors as (
    select * from {{ ref('int_endcap__visitors') }}
),

identities as (
    select * from {{ ref('stg_endcap__identities') }}
    where set_aside_reason is null
),

undated as (
    select
        events.visitor_id,
        events.customer_id,
        min(events.occurred_at) as first_seen_at,
        min(if(events.event_type = 'purchase', events.occurred_at, null)) as first_bought_at
    from {{ ref('int_endcap__events') }} as events
    inner join identities on events.visitor_id = identities.visitor_id
    where identities.linked_at is null
    group by events.visitor_id, events.customer_id
),

-- An undated link is taken to come from the device's first purchase or, in a log with none, the customer's next basket.
inferred as (
    select
        undated.visitor_id,
        coalesce(min(undated.first_bought_at), min(baskets.purchased_at)) as linked_at
    from undated
    left join {{ ref('int_endcap__baskets') }} as baskets
        on
            undated.customer_id = baskets.customer_id
            and undated.first_seen_at <= baskets.purchased_at
            and (select count(bought.first_bought_at) = 0 from undated as bought)
    group by undated.visitor_id
),

links as (
    select
        visitors.visitor_id,
        visitors.visitor_key,
        visitors.customer_id,
        case
            when identities.visitor_id is null or visitors.visitor_id = visitors.customer_id then timestamp '1900-01-01'
            else coalesce(identities.linked_at, inferred.linked_at, span.as_of - interval '1' second)
        end as linked_at
    from visitors
    cross join {{ ref('int_endcap__span') }} as span
    left join identities on visitors.visitor_id = identities.visitor_id
    left join inferred on visitors.visitor_id = inferred.visitor_id
),

devices as (
    select
        *,
        count(*) over (partition by visitor_key) as device_count,
        min(linked_at) over (partition by visitor_key) as known_at,
        row_number() over (partition by visitor_key order by linked_at, visitor_id) as place
    from links
),

-- Keys under 0 are for past windows alone: a person's as known at the time, and each device's before its link.
shared as (
    select
        *,
        cast(-row_number() over (order by visitor_key, place) as int) as own_key
    from devices
    where device_count > 1
)

select
    visitor_id,
    customer_id,
    linked_at,
    visitor_key as history_key,
    known_at,
    true as is_live,
    device_count = 1 as is_past,
    cast(null as timestamp) as from_at,
    cast(null as timestamp) as until_at
from devices

union all

select
    visitor_id,
    customer_id,
    linked_at,
    cast(own_key + place - 1 as int) as history_key,
    known_at,
    false as is_live,
    true as is_past,
    if(place > 1, linked_at, null) as from_at,
    null as until_at
from shared

union all

select
    visitor_id,
    customer_id,
    linked_at,
    own_key as history_key,
    null as known_at,
    false as is_live,
    true as is_past,
    null as from_at,
    linked_at as until_at
from shared
where place > 1
