select
    lists.retailer,
    shoppers.customer_id,
    lists.list_name,
    lists.rank,
    lists.category,
    round(cast(lists.score as double), 6) as score,
    lists.times_bought = 0 as is_new,
    lists.model
from {{ endcap.part_of(ref('int_endcap__next_fits'), 'categories') }} as lists
inner join {{ ref('int_endcap__next_shoppers') }} as shoppers
    on lists.retailer = shoppers.retailer and lists.customer_key = shoppers.customer_key
where shoppers.cutoff_index = 0 and shoppers.is_contactable
