select scored_count
from {{ endcap.upstream('endcap__propensity_model') }}
where scored_count != (select count(*) from {{ ref('endcap__propensity_scores') }})
