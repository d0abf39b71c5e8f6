-- Runs of purchase periods in which a visitor is in the population, at one level of activity. A period with events is
-- a spell of its own. An idle spell follows, until the visitor is back or a year has passed.
with visits as (
    select
        visitors.visitor_key,
        visitors.profile_key,
        activity.period_key,
        activity.event_count,
        activity.has_ordered,
        least(
            lead(activity.period_key) over (partition by visitors.visitor_key order by activity.period_key) - 1,
            activity.period_key - {{ endcap.browse_lag() }} + {{ endcap.browse_periods_a_year() }}
        ) as last_idle_key
    from {{ ref('int_endcap__browse_activity') }} as activity
    inner join {{ ref('int_endcap__browse_visitors') }} as visitors on activity.visitor_key = visitors.visitor_key
    where activity.is_observable
)

select
    visitor_key,
    profile_key,
    period_key as first_period_key,
    period_key as last_period_key,
    -- Two bands to each doubling, named by their least count: 1, 2, 3, 4, 6, 8, 12, 16, 23, 32, ...
    -- Wider bands would leave browsers busier than the others in their band. The 0.01 guards against rounding.
    cast(ceil(power(2, floor(2 * log2(event_count + 0.01)) / 2.0)) as int) as activity_band,
    has_ordered
from visits

union all

select
    visitor_key,
    profile_key,
    period_key + 1 as first_period_key,
    last_idle_key as last_period_key,
    0 as activity_band,
    false as has_ordered
from visits
where last_idle_key > period_key
