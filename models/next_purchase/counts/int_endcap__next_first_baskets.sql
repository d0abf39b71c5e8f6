with firsts as (
    select distinct
        cutoff_index,
        visitor_key,
        first_basket_key
    from {{ ref('int_endcap__next_browsing') }}
    where first_basket_key is not null
)

select
    firsts.cutoff_index,
    firsts.visitor_key,
    purchases.product_key
from firsts
inner join {{ ref('int_endcap__purchases') }} as purchases on firsts.first_basket_key = purchases.basket_key
