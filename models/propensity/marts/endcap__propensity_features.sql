select
    feature,
    signal,
    buyer_mean,
    non_buyer_mean,
    roc_auc,
    training_mean,
    live_mean,
    stability_index,
    -- The index hardly moves when a rare action stops being logged, or starts.
    stability_index > {{ endcap.setting('propensity_max_drift') }}
    or greatest(nonzero_count, expected_nonzero_count) > 30 + 5 * least(nonzero_count, expected_nonzero_count)
        as has_drifted
from {{ ref('int_endcap__propensity_drift') }}
order by abs(roc_auc - 0.5) desc, feature asc
