select
    cutoffs.cutoff_index,
    cancellations.basket_key,
    cancellations.product_key,
    min(cancellations.kept_quantity) as kept_quantity
from {{ ref('int_endcap__cancellations') }} as cancellations
inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs
    on coalesce(cancellations.returned_at < cutoffs.cutoff_at, true)
group by cutoffs.cutoff_index, cancellations.basket_key, cancellations.product_key
