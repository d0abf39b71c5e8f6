-- The visitors who have not bought. Events name no retailer, so they go to the one that sells most online.
with web_shop as (
    select retailer
    from {{ ref('int_endcap__baskets') }}
    group by retailer
    order by count(customer_key) > 0 desc, count_if(channel = 'online') desc, count(*) desc, retailer asc
    limit 1
)

select distinct
    web_shop.retailer,
    visitors.visitor_key,
    visitors.customer_id,
    coalesce(customers.is_contactable, true) as is_contactable
from {{ ref('int_endcap__visitors') }} as visitors
cross join web_shop
left join {{ ref('int_endcap__customers') }} as customers on visitors.customer_id = customers.customer_id
where
    visitors.visitor_key in (
        select browsing.visitor_key from {{ ref('int_endcap__next_browsing') }} as browsing
        where browsing.customer_key is null
    )
