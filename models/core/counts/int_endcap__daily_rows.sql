with transactions as (
    select
        'transactions' as feed,
        channel as kind,
        cast(purchased_at as date) as day,
        count(*) as row_count
    from {{ ref('stg_endcap__transactions') }}
    where set_aside_reason is null and purchased_at is not null
    group by all
),

events as (
    select
        'events' as feed,
        event_type as kind,
        cast(occurred_at as date) as day,
        count(*) as row_count
    from {{ ref('stg_endcap__events') }}
    where set_aside_reason is null
    group by all
),

by_kind as (
    select * from transactions
    union all
    select * from events
)

select * from by_kind
where kind is not null

union all

select
    feed,
    'all' as kind,
    day,
    cast(sum(row_count) as bigint) as row_count
from by_kind
group by feed, day
