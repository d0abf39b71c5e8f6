{{ config(post_hook="{{ endcap.print_notes() }}") }}

with trade as (
    select
        count(distinct basket_key) filter (where quantity > 0) as basket_count,
        count(distinct customer_key) as customer_count,
        count(distinct product_key) as product_count,
        cast(sum(amount) as decimal(28, 2)) as amount
    from {{ ref('int_endcap__movements') }}
),

visits as (
    select
        count(*) as event_count,
        count(distinct visitor_key) as visitor_count
    from {{ ref('int_endcap__events') }}
),

feeds as (
    select
        'transactions' as feed,
        trade.basket_count as activity_count,
        trade.customer_count,
        trade.product_count,
        trade.amount,
        cast(span.first_purchased_at as date) as first_day,
        cast(span.last_purchased_at as date) as last_day,
        concat_ws(
            ', ', trade.basket_count || ' baskets', trade.customer_count || ' customers',
            trade.product_count || ' products', 'sales of ' || trade.amount || ' after returns'
        ) as contents
    from trade
    cross join {{ ref('int_endcap__span') }} as span
    where trade.product_count > 0

    union all

    select
        'events' as feed,
        visits.event_count as activity_count,
        visits.visitor_count as customer_count,
        null as product_count,
        null as amount,
        cast(span.first_occurred_at as date) as first_day,
        cast(span.last_occurred_at as date) as last_day,
        visits.event_count || ' events, ' || visits.visitor_count || ' visitors' as contents
    from visits
    cross join {{ ref('int_endcap__span') }} as span
    where visits.event_count > 0
)

select
    feed,
    activity_count,
    customer_count,
    product_count,
    cast(amount as double) as amount,
    first_day,
    last_day,
    'read ' || contents || coalesce(', from ' || first_day || ' to ' || last_day, ', with no dates') || '.' as note
from feeds
