select
    shopper_key,
    favourites
from {{ endcap.part_of(ref('int_endcap__upsell_fits'), 'shoppers') }} as fitted
where stale_periods is null
