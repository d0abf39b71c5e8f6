select
    'transactions' as feed,
    channel as kind,
    cast(purchased_at as date) as day,
    count(*) as row_count,
    min(purchased_at) as first_at,
    max(purchased_at) as last_at
from {{ ref('stg_endcap__transactions') }}
where set_aside_reason is null and purchased_at is not null
group by all

union all

select
    'events' as feed,
    event_type as kind,
    cast(occurred_at as date) as day,
    count(*) as row_count,
    min(occurred_at) as first_at,
    max(occurred_at) as last_at
from {{ ref('stg_endcap__events') }}
where set_aside_reason is null
group by all
