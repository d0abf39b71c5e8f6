select
    customer_id,
    {{ endcap.arm('customer_id') }} as arm,
    probability,
    rank,
    reason_1,
    cutoff_at
from {{ ref('endcap__propensity_scores') }}
where decision = 'contact'
order by rank
