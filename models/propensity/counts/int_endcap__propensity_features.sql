-- One definition for training, testing and scoring. Ages are in half hours before the window's cut-off.
{%- set browsing, ordering = ['action', 'view', 'category_view'], ['cart', 'checkout', 'purchase'] %}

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
        visitor_key,
        customer_id
    from {{ ref('int_endcap__visitors') }}
),

aged as (
    select
        activity.*,
        examples.example_key,
        days.cutoff_days_back,
        activity.slot - 48 * days.cutoff_days_back as age,
        activity.next_purchase_slot <= 48 * days.cutoff_days_back as is_open
    from activity
    inner join days on activity.days_back = days.days_back
    inner join examples
        on {{ endcap.propensity_example_key('days.window_key', 'activity.visitor_key') }} = examples.example_key
),

history as (
    select
        *,
        {{ endcap.propensity_decay('age', 6) }} as left_6h,
        {{ endcap.propensity_decay('age', 24) }} as left_1d,
        {{ endcap.propensity_decay('age', 96) }} as left_4d
    from aged
),

browsing as (
    select
        example_key,
        {%- for step in browsing %}
            {%- for name, (total, type) in endcap.propensity_step_features(step).items() %}
                cast({{ total }} as {{ type }}) as {{ name }},
            {%- endfor %}
        {%- endfor %}
        {{ endcap.propensity_clock('views') }} as view_clock,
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
        {%- for step in ordering %}
            {%- for name, (total, type) in endcap.propensity_step_features(step).items() %}
                cast({{ total }} as {{ type }}) as {{ name }},
            {%- endfor %}
        {%- endfor %}
        {{ endcap.propensity_clock('carts') }} as cart_clock,
        example_key
    from history
    where carts + checkouts + purchases > 0
    group by example_key
)

select
    examples.window_key,
    visitors.customer_id,
    {%- for part, steps in {'browsing': browsing, 'ordering': ordering}.items() %}
        {%- for step in steps %}
            {%- for name, (_, type) in endcap.propensity_step_features(step).items() %}
                {%- set if_none = 'windows.history_days' if name.startswith('days_since') else 0 %}
                cast(coalesce({{ part }}.{{ name }}, {{ if_none }}) as {{ type }}) as {{ name }},
            {%- endfor %}
        {%- endfor %}
    {%- endfor %}
    browsing.view_clock,
    ordering.cart_clock,
    browsing.visits,
    browsing.visits_decayed_4d,
    browsing.active_days,
    browsing.active_half_hours,
    browsing.days_first_to_last,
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
inner join visitors on examples.visitor_key = visitors.visitor_key
left join ordering on browsing.example_key = ordering.example_key
