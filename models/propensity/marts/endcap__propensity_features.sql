with drift as (
    select * from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'drift') }} as drift
),

-- Until the log is older than the lookback, what is counted over the lookback grows by itself.
log_age as (
    select
        min(windows.cutoff_at) - {{ endcap.setting('propensity_lookback_days') }} * interval '1' day
        < min(span.first_occurred_at) as is_young
    from {{ ref('int_endcap__propensity_windows') }} as windows
    cross join {{ ref('int_endcap__span') }} as span
    where windows.design = 'in_use' and windows.role = 'test'
),

judged as (
    select
        drift.*,
        drift.stability_index > {{ endcap.setting('propensity_max_drift') }} as has_shifted,
        -- The index hardly moves when a rare action stops being logged, or starts.
        greatest(drift.nonzero_count, drift.expected_nonzero_count)
        > 30 + 5 * least(drift.nonzero_count, drift.expected_nonzero_count) as has_come_or_gone,
        log_age.is_young and regexp_matches(drift.feature, 'earlier_|purchase_days|any_purchase') as is_filling
    from drift
    cross join log_age
)

select
    feature,
    signal,
    buyer_mean,
    non_buyer_mean,
    roc_auc,
    training_mean,
    live_mean,
    stability_index,
    (has_shifted or has_come_or_gone) and not is_filling as has_drifted
from judged
order by abs(roc_auc - 0.5) desc, feature asc
