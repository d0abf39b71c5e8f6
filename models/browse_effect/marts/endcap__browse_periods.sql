select
    period_start,
    exposure_start,
    {{ endcap.quote_text(endcap.setting('browse_period')) }} as period,
    {{ endcap.quote_text(endcap.setting('browse_by')) }} as product_column,
    outcome,
    has_gaps,
    exposure_gap_share,
    purchase_gap_share,
    customer_count,
    unlinked_visitor_count,
    unbranded_view_count,
    unbranded_purchase_count
from {{ ref('int_endcap__browse_period_counts') }}
order by period_start
