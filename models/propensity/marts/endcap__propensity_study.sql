select
    design,
    split_by,
    model,
    feature_set,
    missed_buyer_cost,
    true_positives,
    false_positives,
    false_negatives,
    true_negatives,
    precision,
    recall,
    f_measure,
    mcc,
    roc_auc,
    average_precision,
    features
from {{ endcap.part_of(ref('int_endcap__propensity_fits'), 'study') }} as study
order by design, split_by, model, feature_set, missed_buyer_cost
