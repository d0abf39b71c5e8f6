select
    measure,
    model,
    model in ('demand_transfer', {{ endcap.quote_text(endcap.setting('tree_method')) }}) as is_in_use,
    score,
    tree_count,
    switch_count
from {{ endcap.part_of(ref('int_endcap__tree_findings'), 'evaluation') }} as evaluation
