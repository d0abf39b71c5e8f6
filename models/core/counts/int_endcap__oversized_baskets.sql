select basket_key
from {{ ref('int_endcap__movements') }}
where
    quantity > 0
    and basket_key in (
        select baskets.basket_key from {{ ref('int_endcap__baskets') }} as baskets
        where baskets.line_count > {{ endcap.setting('max_basket_size') }}
    )
group by basket_key
having count(*) > {{ endcap.setting('max_basket_size') }}
