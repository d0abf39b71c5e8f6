{% set due_days = endcap.setting('next_due_days') %}

-- The first baskets within the horizon teach the lists. All of those within due_days teach what is due.
with later as (
    select
        cutoffs.cutoff_index,
        trips.retailer,
        trips.customer_key,
        trips.basket_key,
        baskets.purchased_at < cutoffs.cutoff_at + cutoffs.horizon_days * interval '1' day as is_in_horizon,
        baskets.purchased_at < cutoffs.cutoff_at + {{ due_days }} * interval '1' day as is_soon,
        row_number() over (
            partition by cutoffs.cutoff_index, trips.retailer, trips.customer_key
            order by baskets.purchased_at, trips.basket_key
        ) as basket_number
    from {{ ref('int_endcap__next_trips') }} as trips
    inner join {{ ref('int_endcap__baskets') }} as baskets on trips.basket_key = baskets.basket_key
    inner join {{ ref('int_endcap__next_shoppers') }} as shoppers
        on trips.retailer = shoppers.retailer and trips.customer_key = shoppers.customer_key
    inner join {{ ref('int_endcap__next_cutoffs') }} as cutoffs on shoppers.cutoff_index = cutoffs.cutoff_index
    where
        trips.cutoff_index = 0
        and shoppers.is_in_panel
        and baskets.purchased_at >= cutoffs.cutoff_at
        and baskets.purchased_at < cutoffs.cutoff_at + greatest(cutoffs.horizon_days, {{ due_days }}) * interval '1' day
)

select
    later.cutoff_index,
    later.retailer,
    later.customer_key,
    later.basket_number,
    later.is_in_horizon and later.basket_number <= 8 as is_next,
    later.is_soon,
    purchases.product_key,
    products.category
from later
inner join {{ ref('int_endcap__purchases') }} as purchases on later.basket_key = purchases.basket_key
inner join {{ ref('int_endcap__products') }} as products on purchases.product_key = products.product_key
where later.is_soon or (later.is_in_horizon and later.basket_number <= 8)
