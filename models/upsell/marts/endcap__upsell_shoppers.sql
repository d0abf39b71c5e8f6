select
    shopper_key,
    favourites
from {{ ref('int_endcap__upsell_shoppers') }}
