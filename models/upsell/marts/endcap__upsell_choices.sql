select
    position,
    kind,
    term,
    value,
    cart_count
from {{ endcap.part_of(ref('int_endcap__upsell_fits'), 'choices') }} as choices
where exists (select 1 from {{ ref('int_endcap__upsell_baskets') }})
order by position
