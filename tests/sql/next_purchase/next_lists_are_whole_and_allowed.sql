-- Each list runs from rank 1 without a gap, and holds only what its retailer may offer to a contactable customer.
with offerable as (
    select
        catalogue.retailer,
        products.product_id
    from {{ endcap.upstream('int_endcap__next_catalogue') }} as catalogue
    inner join {{ endcap.upstream('int_endcap__products') }} as products on catalogue.product_key = products.product_key
    where catalogue.cutoff_index = 0 and catalogue.is_offerable
)

select
    lists.retailer,
    lists.customer_id,
    lists.list_name
from {{ ref('endcap__next_purchases') }} as lists
left join offerable on lists.retailer = offerable.retailer and lists.product_id = offerable.product_id
left join {{ endcap.upstream('int_endcap__customers') }} as customers on lists.customer_id = customers.customer_id
group by lists.retailer, lists.customer_id, lists.list_name
having
    max(lists.rank) <> count(*)
    or count(*) > {{ endcap.setting('next_list_length') }}
    or count(offerable.product_id) < count(*)
    or bool_or(not customers.is_contactable)
