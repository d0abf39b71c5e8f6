{{ config(materialized='view') }}

with purchases as (
    {{ endcap.purchases_before(ref('int_endcap__next_cutoffs')) }}
)

select
    cutoffs.cutoff_index,
    purchases.basket_key,
    purchases.product_key,
    purchases.quantity,
    purchases.amount
from purchases
inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs
    on purchases.cutoff_at is not distinct from cutoffs.cutoff_at
