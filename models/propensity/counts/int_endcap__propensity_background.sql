-- The examples, with the features that are not sums over their history. Apart, each step needs less memory.
{%- set lookback_days = endcap.setting('propensity_lookback_days') %}

with activity as (
    select * from {{ ref('int_endcap__propensity_activity') }}
),

purchases as (
    select * from {{ ref('int_endcap__propensity_purchases') }}
),

windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
    where design != 'outlook'
),

days as (
    select * from {{ ref('int_endcap__propensity_history_days') }}
),

examples as (
    select * from {{ ref('int_endcap__propensity_examples') }}
),

category_days as (
    select distinct
        events.history_key,
        events.category,
        {{ endcap.propensity_steps_back('events.occurred_at', 'span.as_of', seconds=86400) }} as days_back
    from {{ ref('int_endcap__propensity_events') }} as events
    cross join {{ ref('int_endcap__span') }} as span
    where events.occurred_at >= (select min(windows.cutoff_at - windows.history_days * interval '1' day) from windows)
),

variety as (
    select
        examples.example_key,
        count(distinct category_days.category) as categories
    from category_days
    inner join days on category_days.days_back = days.days_back
    inner join examples
        on {{ endcap.propensity_example_key('days.window_key', 'category_days.history_key') }} = examples.example_key
    group by examples.example_key
),

earlier as (
    select
        examples.example_key,
        sum(activity.actions) as actions,
        count(*) filter (where activity.starts_visit) as visits,
        sum(activity.carts) as carts
    from examples
    inner join windows on examples.window_key = windows.window_key
    inner join activity
        on
            examples.history_key = activity.history_key
            and activity.days_back > windows.days_back + windows.history_days
            and activity.days_back <= windows.days_back + {{ lookback_days }}
    group by examples.example_key
),

bought_before as (
    select
        examples.example_key,
        count(distinct cast(purchases.purchased_at as date)) as purchase_days,
        ({{ endcap.epoch('max(windows.cutoff_at)') }} - {{ endcap.epoch('max(purchases.purchased_at)') }}) / 86400
            as days_since
    from examples
    inner join windows on examples.window_key = windows.window_key
    inner join purchases
        on
            examples.history_key = purchases.history_key
            and windows.cutoff_at > purchases.purchased_at
            and windows.cutoff_at > purchases.known_at
            and windows.cutoff_at - {{ lookback_days }} * interval '1' day <= purchases.purchased_at
    group by examples.example_key
)

select
    examples.example_key,
    examples.window_key,
    examples.history_key,
    examples.bought,
    examples.sample_weight,
    cast(coalesce(variety.categories, 0) as integer) as categories,
    cast(coalesce(earlier.actions, 0) as integer) as earlier_actions,
    cast(coalesce(earlier.visits, 0) as integer) as earlier_visits,
    cast(coalesce(earlier.carts, 0) as integer) as earlier_carts,
    cast(coalesce(bought_before.purchase_days, 0) as integer) as purchase_days,
    cast(coalesce(bought_before.days_since, {{ lookback_days }}) as float) as days_since_any_purchase
from examples
left join variety on examples.example_key = variety.example_key
left join earlier on examples.example_key = earlier.example_key
left join bought_before on examples.example_key = bought_before.example_key
