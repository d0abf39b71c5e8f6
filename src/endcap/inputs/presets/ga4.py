"""GA4's nested export. Items go by name, as views and purchases often carry different ids for one product."""

import json

from endcap.inputs.layout import Layout, Reader
from endcap.sql import literal, literals

ITEM = dict.fromkeys(["item_id", "item_name", "item_brand", "item_category", "quantity", "price"], "VARCHAR")
LAYOUT = Layout(
    "events",
    columns=dict.fromkeys(["event_timestamp", "event_name", "user_pseudo_id", "user_id"], "text")
    | {"items": json.dumps([ITEM]), "ecommerce": json.dumps({"transaction_id": "VARCHAR"})},
    required=["event_timestamp", "event_name", "user_pseudo_id", "items", "ecommerce"],
)

# A row for each event, with its person, its type and its items' products.
TYPED = """
    with browsers as (
        select user_pseudo_id, min(user_id) as signed_in_as from {export} where user_id is not null group by all
    ),

    -- The names of ids that sometimes come without one.
    names as (
        select known(item.item_id) as item_id, min(known(item.item_name)) as name
        from (select unnest(items) as item from {export})
        where known(item.item_id) is not null
        group by all
        having count(known(item.item_name)) < count(*)
    ),

    typed as (
        select
            file_number,
            event_name,
            {person} as customer_id,
            to_timestamp(try_cast(event_timestamp as bigint) / 1e6) as occurred_at,
            coalesce(known(ecommerce.transaction_id), concat(user_pseudo_id, '/', event_timestamp)) as order_id,
            case
                {own_names}
                when event_name = 'view_item_list' or (event_name = 'view_item' and len(items) > 1) then 'category_view'
                when event_name = 'view_item' then 'view'
                when event_name = 'add_to_cart' then 'cart'
                when event_name in ('begin_checkout', 'add_shipping_info', 'add_payment_info') then 'checkout'
                when event_name = 'purchase' then 'purchase'
                else 'other'
            end as event_type,
            list_transform(items, lambda item: struct_pack(
                product_id := coalesce(known(item.item_name), names_by_id[item.item_id], known(item.item_id)),
                brand := known(item.item_brand),
                category := known(item.item_category),
                quantity := try_cast(item.quantity as double),
                price := try_cast(item.price as double)
            )) as items
        from {export}
        left join browsers using (user_pseudo_id)
        cross join (select map(list(item_id), list(name)) as names_by_id from names)
    )

    select *, false as is_repeat from typed where event_type != 'purchase' and event_name is distinct from 'refund'
    union all
    -- A purchase or a refund fires again when its page is reloaded.
    select *, 1 < row_number() over (
        partition by event_name, order_id, list_sort(items) order by occurred_at, file_number desc, customer_id
    )
    from typed where event_type = 'purchase' or event_name = 'refund'
"""
# An event may list the whole page's items: such a view is of a category, and those added to a cart have a quantity.
EVENTS = """
    with narrowed as (
        select *, case
            when event_type = 'purchase' or (event_type in ('view', 'cart') and len(items) = 1) then items
            when event_type = 'cart' then list_filter(items, lambda item: item.quantity is not null)
        end as chosen
        from {typed}
    )

    select
        customer_id, occurred_at, event_type, item.product_id, item.brand, item.category, file_number,
        case when is_repeat then 'fired_again' when customer_id is null then 'unidentified_visitor' end as set_aside_as
    from (select *, unnest(if(len(chosen) > 0, chosen, [null])) as item from narrowed)
"""
# A refund that lists no items is of the whole order. It is the buyer's, whichever browser or server sent it.
TRANSACTIONS = """
    with purchases as (
        select * from {typed} where event_type = 'purchase'
    ),

    movements as (
        select order_id, customer_id, occurred_at, items, 1 as sign, file_number, is_repeat, false as lacks_order
        from purchases
        union all
        select
            refunds.order_id,
            orders.customer_id,
            -- With no customer, a return cancels only within its own basket.
            coalesce(if(orders.customer_id is null, orders.occurred_at, null), refunds.occurred_at),
            if(len(refunds.items) > 0, refunds.items, orders.items),
            -1,
            refunds.file_number,
            refunds.is_repeat,
            orders.order_id is null
        from (from {typed} where event_name = 'refund') as refunds
        asof left join (from purchases where not is_repeat) as orders
            on refunds.order_id = orders.order_id and refunds.occurred_at >= orders.occurred_at
    )

    select
        order_id as basket_id,
        item.product_id,
        customer_id,
        occurred_at as purchased_at,
        sign * abs(coalesce(item.quantity, 1)) as quantity,
        item.price as unit_price,
        'online' as channel,
        file_number,
        case
            when is_repeat then 'fired_again'
            when lacks_order then 'refund_of_unknown_order'
            when item.product_id is null and item.price is null then 'purchase_without_items'
        end as set_aside_as
    from (select *, unnest(if(len(items) > 0, items, [null])) as item from movements)
"""
# A purchase names an item's category, where other events name the page that listed it.
PRODUCTS = """
    select item.product_id, min(item.brand) as brand, min(item.category) filter (event_name = 'purchase') as category
    from (select event_name, unnest(items) as item from {typed})
    where item.product_id is not null
    group by all
"""
# The export sees every visitor's orders, so each is a known customer. Knowing only the buyers would bias comparisons.
CUSTOMERS = "select distinct customer_id from {typed} where customer_id is not null"


def queries(export: str, given: set[str], reader: Reader) -> dict[str, str]:
    nothing = literals(["", *reader.vocabulary["null_words"]])
    reader.rows(f"create or replace temporary macro known(text) as if(text in ({nothing}), null, text)")
    # A browser that has signed in counts as that user, unless an identities input says who it is.
    person = "user_pseudo_id" if "identities" in given else "coalesce(user_id, signed_in_as, user_pseudo_id)"
    own_names = " ".join(
        f"when event_name = {literal(name)} then {literal(meaning)}"
        for name, meaning in reader.settings["event_names"].items()
    )
    typed = reader.stored(TYPED.format(export=export, person=person, own_names=own_names))

    found = {"events": EVENTS}
    if "transactions" not in given:
        found |= {"transactions": TRANSACTIONS, "products": PRODUCTS, "customers": CUSTOMERS}
    return {name: query.format(typed=typed) for name, query in found.items()}
