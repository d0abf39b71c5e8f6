{% set k = endcap.setting('upsell_list_length') %}
{% set cap = endcap.setting('upsell_batch_max_per_category') %}
{% set by_revenue = endcap.setting('upsell_batch_by_revenue') %}
{% set fill_rank = 'products.revenue_rank' if by_revenue else 'products.best_seller_rank' %}

-- Which of these is read depends on the scorer.
-- depends_on: {{ ref('endcap__upsell_rules') }} {{ ref('endcap__upsell_shoppers') }}

with products as not materialized (
    select * from {{ ref('endcap__upsell_products') }}
),

stores as (
    select * from {{ ref('endcap__upsell_stores') }}
),

cart_lines as (
    select * from {{ ref('stg_endcap__upsell_carts') }}
    where set_aside_reason is null
),

carts as (
    select
        cart_id,
        min(store_id) as store_id,
        count(distinct product_id) as cart_size
    from cart_lines
    group by cart_id
),

contents as (
    select distinct
        cart_id,
        product_id
    from cart_lines
),

items as (
    select
        carts.cart_id,
        carts.cart_size,
        products.*
    from contents
    inner join carts on contents.cart_id = carts.cart_id
    inner join products on contents.product_id = products.product_id
),

{{ endcap.upsell_evidence('products', is_batch=true) }},

-- A cart with no store is offered from the whole range.
ranges as (
    select
        null as store_id,
        product_key
    from products
    union all
    select * from stores
    where store_id in (select carts.store_id from carts)
),

shelves as (
    select
        ranges.*,
        row_number() over (
            partition by ranges.store_id{{ ', products.category' if cap }} order by {{ fill_rank }}
        ) as place
    from ranges
    inner join products on ranges.product_key = products.product_key
    where products.is_offerable
),

-- Enough that k are left, whatever the cart holds and the cap removes.
best_sellers as (
    select * from shelves
    where place <= {{ k }} + (select max(carts.cart_size) from carts)
),

shortlist as (
    select
        carts.cart_id,
        best_sellers.product_key
    from carts
    inner join best_sellers on carts.store_id is not distinct from best_sellers.store_id
    where best_sellers.place <= {{ k }} + carts.cart_size
    union
    select
        evidence.cart_id,
        evidence.product_key
    from evidence
    inner join carts on evidence.cart_id = carts.cart_id
    inner join shelves
        on carts.store_id is not distinct from shelves.store_id and evidence.product_key = shelves.product_key
    except
    select
        cart_id,
        product_key
    from items
),

candidates as (
    select
        shortlist.cart_id,
        products.*,
        evidence.* exclude (cart_id, product_key), -- noqa: RF02
        {{ fill_rank }} as fill_rank
    from shortlist
    inner join products on shortlist.product_key = products.product_key
    left join evidence on shortlist.cart_id = evidence.cart_id and shortlist.product_key = evidence.product_key
),

{{ endcap.upsell_offers(k, cap or 'null', by_revenue, is_batch=true) }}

select
    cart_id,
    rank,
    product_id,
    score,
    product_name,
    category,
    expected_revenue,
    because_product_id,
    because_product_name
from offers
order by cart_id, rank
