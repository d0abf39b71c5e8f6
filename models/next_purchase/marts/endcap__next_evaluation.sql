select
    scores.retailer,
    case scores.cutoff_index when 1 then 'test' when 2 then 'validation' end as period,
    scores.level,
    scores.list_name,
    scores.model,
    cutoffs.cutoff_at,
    if(scores.list_name = 'due', {{ endcap.setting('next_due_days') }}, cutoffs.horizon_days) as horizon_days,
    cast({{ endcap.setting('next_list_length') }} as int) as k,
    scores.is_in_use,
    scores.is_baseline,
    {% for measure in ['precision', 'recall', 'ndcg', 'hit_rate', 'auc'] -%}
        scores.{{ measure }},
        scores.{{ measure }}_ci_low,
        scores.{{ measure }}_ci_high,
    {% endfor -%}
    scores.customer_count,
    scores.average_precision,
    scores.expected_count,
    scores.bought_count
from {{ endcap.part_of(ref('int_endcap__next_fits'), 'scores') }} as scores
inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs on scores.cutoff_index = cutoffs.cutoff_index
