with leaves as (
    select
        members.product_key,
        candidates.segment,
        candidates.tree_key,
        candidates.leaf_index,
        candidates.one_customer_in
    from {{ ref('int_endcap__tree_candidates') }} as candidates
    inner join {{ ref('int_endcap__tree_members') }} as members on candidates.item_key = members.item_key
    where candidates.leaf_index is not null
),

baskets as (
    select
        basket_key,
        min(basket_key) over (partition by retailer, store_id) as store_key,
        cast(coalesce(floor({{ endcap.epoch('purchased_at') }} / 86400), 0) as int) as day_number
    from {{ ref('int_endcap__baskets') }}
    where {{ endcap.is_paired_basket() }}
)

select
    leaves.tree_key,
    purchases.customer_key,
    purchases.basket_key,
    leaves.leaf_index,
    baskets.store_key,
    baskets.day_number
from {{ ref('int_endcap__tree_purchases') }} as purchases
inner join leaves on purchases.product_key = leaves.product_key and purchases.segment = leaves.segment
inner join baskets on purchases.basket_key = baskets.basket_key
where (purchases.customer_key - 1) % leaves.one_customer_in = 0
{% if endcap.setting('tree_levels') != ['product'] %}
    group by all -- a basket holds a product once, but may hold a brand several times
{% endif %}
