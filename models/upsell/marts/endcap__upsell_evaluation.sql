with accuracy as (
    select * from {{ ref('int_endcap__upsell_accuracy') }}
),

calendar as (
    select coalesce(max(period_seconds), 0) as period_seconds from {{ ref('int_endcap__upsell_baskets') }}
)

select
    accuracy.scorer,
    accuracy.stale_periods * calendar.period_seconds / 86400 as training_age_days,
    accuracy.measure,
    accuracy.scorer = {{ endcap.quote_text(endcap.setting('upsell_scorer')) }} as is_in_use,
    accuracy.value,
    accuracy.ci_low,
    accuracy.ci_high,
    accuracy.cart_count
from accuracy
cross join calendar
