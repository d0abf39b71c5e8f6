-- One definition for training, testing and scoring. Each row of activity meets the windows whose history holds it, and
-- is summed by example: a visitor in a window. src/endcap/propensity/features.py groups the columns into signals.

with activity as (
    select * from {{ ref('int_endcap__propensity_activity') }}
),

windows as (
    select * from {{ ref('int_endcap__propensity_windows') }}
),

days as (
    select * from {{ ref('int_endcap__propensity_history_days') }}
),

examples as (
    select * from {{ ref('int_endcap__propensity_background') }}
),

visitors as (
    select distinct
        history_key,
        customer_id
    from {{ ref('int_endcap__propensity_histories') }}
),

-- Ages are in half hours before the window's cut-off. An event is open if no purchase has followed it by then.
aged as (
    select
        activity.*,
        examples.example_key,
        days.history_days,
        activity.slot - 48 * days.cutoff_days_back as age,
        activity.next_purchase_slot <= 48 * days.cutoff_days_back as is_open,
        -- Only the thesis's models read counts by hour and weekday, so live visitors rarely need them.
        days.cutoff_days_back > 0 or {{ endcap.setting('propensity_model').startswith('thesis') }} as needs_clock
    from activity
    inner join days on activity.days_back = days.days_back
    inner join examples
        on {{ endcap.propensity_example_key('days.window_key', 'activity.history_key') }} = examples.example_key
),

-- What is left of an event under each half-life. Multiples of 2^-20 add exactly, in any order.
history as (
    select
        *,
        floor(1048576 * power(5e-1, age / 12e0)) / 1048576e0 as left_6h,
        floor(1048576 * power(5e-1, age / 48e0)) / 1048576e0 as left_1d,
        floor(1048576 * power(5e-1, age / 192e0)) / 1048576e0 as left_4d
    from aged
),

browsing as (
    select
        example_key,
        {{ endcap.propensity_counts('action') }},
        {{ endcap.propensity_counts('view') }},
        {{ endcap.propensity_counts('category_view') }},
        cast(sum(if(is_open, views, 0)) as integer) as open_views,
        cast(sum(if(is_open, views * left_4d, 0)) as float) as open_views_decayed_4d,
        cast(sum(if(age <= 48, views, 0)) as integer) as views_24h,
        cast(sum(if(age <= 96, views, 0)) as integer) as views_48h,
        cast(sum(if(age <= 144, views, 0)) as integer) as views_72h,
        -- Counts by hour and weekday are 31 columns of mostly zeros, so they travel as 168 * count + hour of the week.
        array_agg(168 * cast(views as bigint) + hour_of_week) filter (where views > 0 and needs_clock) as view_clock,
        cast(count(if(starts_visit, 1, null)) as integer) as visits,
        cast(sum(if(starts_visit, left_4d, 0)) as float) as visits_decayed_4d,
        cast(count(if(starts_day, 1, null)) as integer) as active_days,
        cast(count(if(starts_slot, 1, null)) as integer) as active_half_hours,
        cast((max(age) - min(age)) / 48 as float) as days_first_to_last
    from history
    group by example_key
),

-- Few visitors get this far, so these features are summed apart, over few rows.
ordering as (
    select
        example_key,
        {{ endcap.propensity_counts('cart') }},
        {{ endcap.propensity_counts('checkout') }},
        {{ endcap.propensity_counts('purchase') }},
        cast(sum(if(is_open, carts, 0)) as integer) as open_carts,
        cast(sum(if(is_open, carts * left_4d, 0)) as float) as open_carts_decayed_4d,
        cast(sum(if(is_open, checkouts, 0)) as integer) as open_checkouts,
        cast(sum(if(is_open, checkouts * left_4d, 0)) as float) as open_checkouts_decayed_4d,
        cast(sum(if(age <= 48, carts, 0)) as integer) as carts_24h,
        cast(sum(if(age <= 96, carts, 0)) as integer) as carts_48h,
        cast(sum(if(age <= 144, carts, 0)) as integer) as carts_72h,
        array_agg(168 * cast(carts as bigint) + hour_of_week) filter (where carts > 0 and needs_clock) as cart_clock
    from history
    where carts + checkouts + purchases > 0
    group by example_key
)

select
    examples.window_key,
    visitors.customer_id,
    browsing.*,
    {% for kind in ['cart', 'checkout', 'purchase'] -%}
        coalesce(ordering.{{ kind }}s, 0) as {{ kind }}s,
        coalesce(ordering.{{ kind }}s_decayed_6h, 0) as {{ kind }}s_decayed_6h,
        coalesce(ordering.{{ kind }}s_decayed_1d, 0) as {{ kind }}s_decayed_1d,
        coalesce(ordering.{{ kind }}s_decayed_4d, 0) as {{ kind }}s_decayed_4d,
        coalesce(ordering.days_since_{{ kind }}, windows.history_days) as days_since_{{ kind }},
    {% endfor -%}
    coalesce(ordering.open_carts, 0) as open_carts,
    coalesce(ordering.open_carts_decayed_4d, 0) as open_carts_decayed_4d,
    coalesce(ordering.open_checkouts, 0) as open_checkouts,
    coalesce(ordering.open_checkouts_decayed_4d, 0) as open_checkouts_decayed_4d,
    coalesce(ordering.carts_24h, 0) as carts_24h,
    coalesce(ordering.carts_48h, 0) as carts_48h,
    coalesce(ordering.carts_72h, 0) as carts_72h,
    ordering.cart_clock,
    examples.categories,
    examples.earlier_actions,
    examples.earlier_visits,
    examples.earlier_carts,
    examples.purchase_days,
    examples.days_since_any_purchase,
    windows.design,
    windows.role,
    windows.cutoff_at,
    windows.horizon_ends_at,
    examples.bought,
    -- Someone watched for part of the horizon, and not seen to buy, is only that part of a non-buyer.
    examples.sample_weight * case when not examples.bought then windows.logged_share else 1 end as weight
from browsing
inner join examples on browsing.example_key = examples.example_key
inner join windows on examples.window_key = windows.window_key
inner join visitors on examples.history_key = visitors.history_key
left join ordering on browsing.example_key = ordering.example_key
