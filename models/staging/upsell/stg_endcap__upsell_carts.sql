{# No check_staged: a moment with no open cart is not an error. New carts can be staged without the other inputs. #}

with input as (
    {{ endcap.read_input('upsell_carts', stands_alone=true) }}
)

select
    cart_id,
    product_id,
    store_id,
    unreadable_column,
    unreadable_value,
    case
        when set_aside_as is not null then set_aside_as
        when unreadable_column is not null then 'unreadable_' || unreadable_column
        when cart_id is null then 'missing_id'
        when min(store_id) over (partition by cart_id) <> max(store_id) over (partition by cart_id)
            then 'cart_in_several_stores'
    end as set_aside_reason
from input
