{{ config(tags=['counts']) }}

with pairs as (
    {{ endcap.measure_pairs(ref('int_endcap__product_pair_counts'), 'product_id') }}
)

select
    label as product_id,
    paired_label as paired_product_id,
    basket_count,
    support,
    confidence,
    lift,
    cosine
from pairs
