select
    position,
    kind,
    term,
    value,
    cart_count
from {{ ref('int_endcap__upsell_blend') }}
where exists (select 1 from {{ ref('int_endcap__upsell_baskets') }})
order by position
