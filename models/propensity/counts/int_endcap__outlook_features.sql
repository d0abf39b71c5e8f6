{%- set horizon_days = endcap.setting('outlook_days') -%}
{%- set half_lives = [7, 28, 112] -%}

with visits as (
    select * from {{ ref('int_endcap__outlook_visits') }}
),

windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
    where design = 'outlook' and role != 'skipped'
),

customers as (
    select
        retailer,
        customer_id,
        max(days_back) as first_days_back,
        max(bought_on) as last_bought_on,
        {{ endcap.draw('customer_id') }} as draw,
        count(*) over () as customer_count
    from visits
    group by retailer, customer_id
),

-- Steps of the golden ratio draw different customers in each window.
examples as (
    select
        customers.retailer,
        customers.customer_id,
        windows.window_key,
        windows.days_back,
        windows.cutoff_at,
        if(windows.role = 'live', customers.last_bought_on, null) as last_bought_on,
        if(windows.role = 'live', 1, least(1, 2 * windows.rows_per_outcome / customers.customer_count)) as chance
    from customers
    inner join windows on customers.first_days_back > windows.days_back
    where
        windows.role = 'live'
        or (customers.draw + windows.days_back * 0.6180339887e0) % 1
        < 2 * windows.rows_per_outcome / customers.customer_count
),

aged as (
    select
        examples.*,
        visits.spend,
        visits.is_priced,
        visits.line_count,
        visits.days_back - examples.days_back as age
    from examples
    inner join visits on examples.retailer = visits.retailer and examples.customer_id = visits.customer_id
    where visits.days_back > examples.days_back - {{ horizon_days }}
),

-- What is left of a visit under each half-life. Multiples of 2^-20 add exactly, in any order.
faded as (
    select
        *,
        {% for days in half_lives -%}
            if(age > 0, floor(1048576 * power(5e-1, age / {{ days }}e0)) / 1048576e0, 0) as left_{{ days }}d,
        {% endfor -%}
        age > 0 as is_past
    from aged
),

tills as (
    select
        retailer,
        customer_id,
        window_key,
        max(last_bought_on) as last_bought_on,
        max(chance) as chance,
        cast(count(if(is_past, 1, null)) as int) as visits,
        min(if(is_past, age, null)) as days_since_last,
        max(age) as days_since_first,
        {% for days in half_lives -%}
            cast(sum(left_{{ days }}d) as float) as visits_{{ days }}d,
            cast(sum(floor(1024 * left_{{ days }}d * cast(spend as double))) / 1024 as float) as spend_{{ days }}d,
        {% endfor -%}
        cast(sum(left_112d * line_count) as float) as lines_112d,
        cast(count(if(age between 1 and 56, 1, null)) as int) as recent_visits,
        cast(count(if(age between {{ 366 - horizon_days }} and 365, 1, null)) as int) as last_years_visits,
        cast(sum(if(age between 1 and 84, spend, 0)) as double) as recent_spend,
        cast(sum(if(is_past, spend, 0)) as double) as total_spend,
        bool_or(is_priced) as is_priced,
        min(age) <= 0 as bought,
        cast(sum(if(is_past, 0, spend)) as double) as later_spend
    from faded
    group by retailer, customer_id, window_key
),

web_days as (
    select
        links.customer_id,
        links.linked_at,
        {{ endcap.propensity_steps_back('events.occurred_at', 'windows.cutoff_at', seconds=86400) }} as days_back,
        count(*) as actions,
        count_if(events.event_type in ('cart', 'checkout')) as carts
    from {{ ref('int_endcap__events') }} as events
    inner join {{ ref('int_endcap__propensity_histories') }} as links on events.visitor_id = links.visitor_id
    inner join windows on windows.role = 'live'
    where events.is_linked and links.is_live and events.event_type != 'purchase'
    group by all
),

web as (
    select
        examples.retailer,
        examples.customer_id,
        examples.window_key,
        sum(web_days.actions) as actions_28d,
        sum(if(web_days.days_back <= examples.days_back + 7, web_days.actions, 0)) as actions_7d,
        sum(if(web_days.days_back <= examples.days_back + 7, web_days.carts, 0)) as carts_7d
    from examples
    inner join web_days on examples.customer_id = web_days.customer_id
    where web_days.linked_at < examples.cutoff_at and web_days.days_back - examples.days_back between 1 and 28
    group by examples.retailer, examples.customer_id, examples.window_key
)

select
    tills.*,
    cast(coalesce(web.actions_28d, 0) as int) as actions_28d,
    cast(coalesce(web.actions_7d, 0) as int) as actions_7d,
    cast(coalesce(web.carts_7d, 0) as int) as carts_7d,
    windows.role,
    windows.cutoff_at,
    windows.horizon_ends_at,
    1 / tills.chance as weight
from tills
inner join windows on tills.window_key = windows.window_key
left join web
    on tills.retailer = web.retailer and tills.customer_id = web.customer_id and tills.window_key = web.window_key
