-- One definition for training, testing and scoring. Ages are in half hours before the window's cut-off.
{%- set lookback_days = endcap.setting('propensity_lookback_days') %}
{%- set clock = [] %}
{%- for hour in range(24) %}{% do clock.append(('hour_' ~ hour, 'hour_of_day = ' ~ hour)) %}{% endfor %}
{%- for day in range(7) %}{% do clock.append(('weekday_' ~ day, 'day_of_week = ' ~ day)) %}{% endfor %}

with activity as (
    select * from {{ ref('int_endcap__propensity_activity') }}
),

purchases as (
    select * from {{ ref('int_endcap__propensity_purchases') }}
),

examples as (
    select
        examples.*,
        windows.design,
        windows.role,
        windows.days_back,
        windows.history_days,
        windows.cutoff_at,
        windows.horizon_ends_at,
        windows.logged_share
    from {{ ref('int_endcap__propensity_examples') }} as examples
    inner join {{ ref('int_endcap__propensity_windows') }} as windows on examples.window_key = windows.window_key
),

history as (
    select
        activity.*,
        examples.window_key,
        examples.history_days,
        activity.slot - 48 * examples.days_back as age,
        activity.next_purchase_slot <= 48 * examples.days_back as is_open
    from examples
    inner join activity
        on
            examples.customer_id = activity.customer_id
            and activity.days_back between examples.days_back + 1 and examples.days_back + examples.history_days
),

decayed as (
    select
        *,
        {{ endcap.propensity_decay('age', 6) }} as left_6h,
        {{ endcap.propensity_decay('age', 24) }} as left_1d,
        {{ endcap.propensity_decay('age', 96) }} as left_4d
    from history
),

habits as (
    select
        window_key,
        customer_id,
        {%- for step in ['action', 'view', 'category_view', 'cart', 'checkout', 'purchase'] %}
            cast(sum({{ step }}s) as integer) as {{ step }}s,
            cast(sum({{ step }}s * left_6h) as float) as {{ step }}s_decayed_6h,
            cast(sum({{ step }}s * left_1d) as float) as {{ step }}s_decayed_1d,
            cast(sum({{ step }}s * left_4d) as float) as {{ step }}s_decayed_4d,
            cast(min(if({{ step }}s > 0, age, 48 * history_days)) / 48 as float) as days_since_{{ step }},
        {%- endfor %}
        {%- for step in ['view', 'cart', 'checkout'] %}
            cast(sum(if(is_open, {{ step }}s, 0)) as integer) as open_{{ step }}s,
            cast(sum(if(is_open, {{ step }}s * left_4d, 0)) as float) as open_{{ step }}s_decayed_4d,
        {%- endfor %}
        {%- for step in ['view', 'cart'] %}
            {%- for hours in [24, 48, 72] %}
                cast(sum(if(age <= {{ 2 * hours }}, {{ step }}s, 0)) as integer) as {{ step }}s_{{ hours }}h,
            {%- endfor %}
        {%- endfor %}
        cast(count(distinct category) as integer) as categories,
        cast(count(*) filter (where starts_visit) as integer) as visits,
        cast(sum(if(starts_visit, left_4d, 0)) as float) as visits_decayed_4d,
        cast(count(*) filter (where starts_day) as integer) as active_days,
        cast(count(*) filter (where starts_slot) as integer) as active_half_hours,
        cast((max(age) - min(age)) / 48 as float) as days_first_to_last
    from decayed
    group by window_key, customer_id
),

{% for step in ['view', 'cart'] -%}
    {{ step }}_clock as (
        select
            {%- for name, condition in clock %}
                cast(sum(if({{ condition }}, {{ step }}s, 0)) as integer) as {{ name }},
            {%- endfor %}
            window_key,
            customer_id
        from history
        where {{ step }}s > 0
        group by window_key, customer_id
    ),

{% endfor -%}

earlier as (
    select
        examples.window_key,
        examples.customer_id,
        sum(activity.actions) as actions,
        count(*) filter (where activity.starts_visit) as visits,
        sum(activity.carts) as carts
    from examples
    inner join activity
        on
            examples.customer_id = activity.customer_id
            and activity.days_back > examples.days_back + examples.history_days
            and activity.days_back <= examples.days_back + {{ lookback_days }}
    group by examples.window_key, examples.customer_id
),

bought_before as (
    select
        examples.window_key,
        examples.customer_id,
        count(distinct cast(purchases.purchased_at as date)) as purchase_days,
        ({{ endcap.epoch('max(examples.cutoff_at)') }} - {{ endcap.epoch('max(purchases.purchased_at)') }}) / 86400
            as days_since
    from examples
    inner join purchases
        on
            examples.customer_id = purchases.customer_id
            and examples.cutoff_at > purchases.purchased_at
            and examples.cutoff_at - {{ lookback_days }} * interval '1' day <= purchases.purchased_at
    group by examples.window_key, examples.customer_id
)

select
    habits.*,
    {%- for step in ['view', 'cart'] %}
        {%- for name, _ in clock %}
            coalesce({{ step }}_clock.{{ name }}, 0) as {{ step }}s_{{ name }},
        {%- endfor %}
    {%- endfor %}
    cast(coalesce(earlier.actions, 0) as integer) as earlier_actions,
    cast(coalesce(earlier.visits, 0) as integer) as earlier_visits,
    cast(coalesce(earlier.carts, 0) as integer) as earlier_carts,
    cast(coalesce(bought_before.purchase_days, 0) as integer) as purchase_days,
    cast(coalesce(bought_before.days_since, {{ lookback_days }}) as float) as days_since_any_purchase,
    examples.design,
    examples.role,
    examples.cutoff_at,
    examples.horizon_ends_at,
    examples.bought,
    -- Someone watched for part of the horizon, and not seen to buy, is only that part of a non-buyer.
    examples.sample_weight * case when not examples.bought then examples.logged_share else 1 end as weight
from habits
inner join examples on habits.window_key = examples.window_key and habits.customer_id = examples.customer_id
{%- for part in ['view_clock', 'cart_clock', 'earlier', 'bought_before'] %}
    left join {{ part }} on habits.window_key = {{ part }}.window_key and habits.customer_id = {{ part }}.customer_id
{%- endfor %}
