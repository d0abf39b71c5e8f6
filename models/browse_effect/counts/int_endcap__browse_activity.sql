-- A visitor's events, filed under the purchase period that they are the exposure for.
select
    events.visitor_key,
    {{ endcap.browse_period_key('events.occurred_at') }} + {{ endcap.browse_lag() }} as period_key,
    -- A visitor who is no known customer could never be seen in the transactions.
    events.is_linked or chosen.outcome = 'events' as is_observable,
    count(*) as event_count,
    -- An order in the purchase period itself may be the outcome.
    bool_or(events.event_type = 'purchase' and ({{ endcap.browse_lag() }} = 1 or chosen.outcome = 'store'))
        as has_ordered
from {{ ref('int_endcap__events') }} as events
cross join {{ ref('int_endcap__browse_outcome') }} as chosen
group by all
