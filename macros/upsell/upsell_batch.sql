{# The stored macro's rows for each cart in `cart_lines`: cart_id, product_id and store_id. #}
{% macro upsell_batch(fit, cart_lines, k, max_per_category=none, by_revenue=false, complements_only=false) -%}
    {%- set fill_rank = 'revenue_rank' if by_revenue else 'best_seller_rank' -%}
    with carts as (
        select cart_id, min(store_id) as store_id, count(distinct product_id) as cart_size from {{ cart_lines }} group by cart_id
    ),

    items as (
        select carts.cart_id, carts.cart_size, products.*
        from (select distinct cart_id, product_id from {{ cart_lines }})
        inner join carts using (cart_id)
        inner join {{ fit.products }} as products using (product_id)
    ),

    {{ endcap.upsell_evidence(fit, is_batch=true, complements_only=complements_only) }},

    -- A cart with no store is offered from the whole range.
    shelves as (
        select
            ranges.store_id, products.* exclude (links, tastes, complements), {{ fill_rank }} as fill_rank,
            row_number() over (partition by ranges.store_id, restricted_kind{{ ', category' if max_per_category }} order by fill_rank) as place
        from (
            select null as store_id, product_key from {{ fit.products }}
            union all
            select store_id, product_key from {{ fit.stores }} semi join carts using (store_id)
        ) as ranges
        inner join {{ fit.products }} as products using (product_key)
        where is_offerable
    ),

    -- Enough that k are left, whatever the cart holds and the cap removes.
    best_sellers as (
        select carts.cart_id, shelves.product_key
        from carts
        inner join (select * from shelves where place <= {{ k }} + (select max(cart_size) from carts)) as shelves
            on carts.store_id is not distinct from shelves.store_id and shelves.place <= {{ k }} + carts.cart_size
    ),

    candidates as (
        select shortlist.*, shelves.* exclude (product_key)
        from (select * from evidence full join best_sellers using (cart_id, product_key)) as shortlist
        anti join items using (cart_id, product_key)
        inner join carts using (cart_id)
        inner join shelves on carts.store_id is not distinct from shelves.store_id and shortlist.product_key = shelves.product_key
    ),

    {{ endcap.upsell_offers(fit, k, max_per_category or 'null', by_revenue, complements_only, is_batch=true) }}

    select * from offers
{%- endmacro %}
