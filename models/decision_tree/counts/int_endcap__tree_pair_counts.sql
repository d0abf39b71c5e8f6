with trips as (
    select * from {{ ref('int_endcap__tree_trips') }}
),

leaves as (
    select * from {{ ref('int_endcap__tree_candidates') }}
    where leaf_index is not null
),

customers as (
    select
        tree_key,
        customer_key,
        count(distinct basket_key) as category_baskets
    from trips
    group by all
),

buyers as (
    select
        trips.tree_key,
        trips.customer_key,
        trips.leaf_index,
        customers.category_baskets,
        count(*) as item_baskets
    from trips
    inner join customers on trips.tree_key = customers.tree_key and trips.customer_key = customers.customer_key
    group by all
),

items as (
    select
        leaves.tree_key,
        leaves.leaf_index,
        coalesce(sum(buyers.item_baskets), 0) as item_baskets,
        coalesce(sum(buyers.category_baskets), 0) as buyers_baskets
    from leaves
    left join buyers on leaves.tree_key = buyers.tree_key and leaves.leaf_index = buyers.leaf_index
    group by all
),

shared_buyers as (
    select
        a.tree_key,
        a.leaf_index as a_index,
        b.leaf_index as b_index,
        count(*) as customer_count,
        sum(a.category_baskets) as buyers_baskets
    from buyers as a
    inner join buyers as b on a.tree_key = b.tree_key and a.customer_key = b.customer_key
    where a.leaf_index < b.leaf_index
    group by all
),

shared_baskets as (
    select
        a.tree_key,
        a.leaf_index as a_index,
        b.leaf_index as b_index,
        count(*) as basket_count
    from trips as a
    inner join trips as b on a.tree_key = b.tree_key and a.basket_key = b.basket_key
    where a.leaf_index < b.leaf_index
    group by all
),

pairs as (
    select
        a.tree_key,
        a.leaf_index as a_index,
        b.leaf_index as b_index,
        a.item_baskets as with_a,
        b.item_baskets as with_b,
        coalesce(shared_baskets.basket_count, 0) as with_both,
        coalesce(shared_buyers.customer_count, 0) as shared_customers,
        a.buyers_baskets + b.buyers_baskets - coalesce(shared_buyers.buyers_baskets, 0) as of_either_buyer
    from items as a
    inner join items as b on a.tree_key = b.tree_key and a.leaf_index < b.leaf_index
    left join shared_buyers
        on
            a.tree_key = shared_buyers.tree_key
            and a.leaf_index = shared_buyers.a_index and b.leaf_index = shared_buyers.b_index
    left join shared_baskets
        on
            a.tree_key = shared_baskets.tree_key
            and a.leaf_index = shared_baskets.a_index and b.leaf_index = shared_baskets.b_index
)

select
    tree_key,
    a_index,
    b_index,
    cast(of_either_buyer - with_a - with_b + with_both as bigint) as baskets_neither,
    cast(with_b - with_both as bigint) as baskets_b_only,
    cast(with_a - with_both as bigint) as baskets_a_only,
    with_both as baskets_both,
    shared_customers
from pairs
