select
    retailer,
    model,
    is_in_use,
    split_by,
    cutoff_at,
    customers,
    buyers,
    expected_buyers,
    log_loss,
    average_precision,
    average_precision_low,
    average_precision_high,
    roc_auc,
    roc_auc_low,
    roc_auc_high,
    spend,
    expected_spend,
    spend_error,
    shortfall_found
from {{ endcap.part_of(ref('int_endcap__outlook_fits'), 'scores') }} as scores
order by retailer, log_loss, model
