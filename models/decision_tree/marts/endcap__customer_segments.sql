select
    customer_id,
    segment,
    rfm_segment,
    recency_days,
    basket_count,
    amount,
    recency_score,
    frequency_score,
    monetary_score
from {{ ref('int_endcap__segments') }}
