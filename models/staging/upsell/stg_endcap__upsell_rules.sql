{{ config(post_hook="{{ endcap.check_staged('upsell_rules') }}") }}

with input as (
    {{ endcap.read_input('upsell_rules') }}
),

categories as (
    select distinct {{ endcap.folded('category') }} as category from {{ ref('stg_endcap__products') }}
    where set_aside_reason is null
),

checked as (
    select
        input.rule_id,
        input.set_aside_as,
        input.unreadable_column,
        input.unreadable_value,
        {{ endcap.folded('input.cart_category') }} as cart_category,
        {{ endcap.folded('input.offer_category') }} as offer_category,
        dense_rank() over (
            partition by input.rule_id, {{ endcap.folded('input.offer_category') }}
            order by {{ endcap.folded('input.cart_category') }}
        ) as place,
        in_cart.category is not null and on_offer.category is not null as is_known
    from input
    left join categories as in_cart on {{ endcap.folded('input.cart_category') }} = in_cart.category
    left join categories as on_offer on {{ endcap.folded('input.offer_category') }} = on_offer.category
)

select
    rule_id,
    cart_category,
    offer_category,
    unreadable_column,
    unreadable_value,
    cast(max(place) over (partition by rule_id, offer_category) as bigint) as category_count,
    case
        when set_aside_as is not null then set_aside_as
        when rule_id is null then 'missing_id'
        -- The whole rule goes: without one of its conditions it would apply to carts that it was not meant for.
        when not bool_and(is_known) over (partition by rule_id, offer_category) then 'rule_with_unknown_category'
        when row_number() over (partition by rule_id, offer_category, cart_category order by rule_id) > 1
            then 'repeated_row'
    end as set_aside_reason
from checked
