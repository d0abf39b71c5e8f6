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


def queries(export: str, given: set[str], reader: Reader) -> dict[str, str]:
    events = reader.stored(_events(export, has_identities="identities" in given, reader=reader))
    found = {"events": _browsing(events)}
    if "transactions" in given:
        return found
    return found | {
        "transactions": _lines(events),
        # A purchase names an item's category, where other events name the page that listed it.
        "products": f"""
            select item.product_id, min(item.brand) as brand, min(item.category) filter (event_name = 'purchase') as category
            from (select event_name, unnest(items) as item from {events}) where item.product_id is not null group by all
        """,
        # The export sees every visitor's orders, so each is a known customer. Knowing only buyers would bias comparisons.
        "customers": f"select distinct customer_id from {events} where customer_id is not null",
    }


def _events(export: str, has_identities: bool, reader: Reader) -> str:
    """A row for each event, with its person, its type and its items' products."""
    nothing = literals(["", *reader.vocabulary["null_words"]])

    def known(text: str) -> str:
        return f"if({text} in ({nothing}), null, {text})"

    own_names = (
        f"when event_name = {literal(name)} then {literal(meaning)}"
        for name, meaning in reader.settings["event_names"].items()
    )
    # A browser that has signed in counts as that user, unless an identities input says who it is.
    person = "user_pseudo_id" if has_identities else "coalesce(user_id, browsers.signed_in_as, user_pseudo_id)"
    return f"""
        with browsers as (
            select user_pseudo_id, min(user_id) as signed_in_as from {export} where user_id is not null group by all
        ),

        names as (
            select item.item_id, min({known("item.item_name")}) as name
            from (select unnest(items) as item from {export}) where {known("item.item_id")} is not null
            group by all having count({known("item.item_name")}) < count(*)
        ),

        typed as (
            select
                file_number,
                event_name,
                event_timestamp,
                user_pseudo_id,
                {person} as customer_id,
                to_timestamp(try_cast(event_timestamp as bigint) / 1e6) as occurred_at,
                {known("ecommerce.transaction_id")} as transaction_id,
                case
                    {" ".join(own_names)}
                    when event_name = 'view_item_list' or (event_name = 'view_item' and len(items) > 1) then 'category_view'
                    when event_name = 'view_item' then 'view'
                    when event_name = 'add_to_cart' then 'cart'
                    when event_name in ('begin_checkout', 'add_shipping_info', 'add_payment_info') then 'checkout'
                    when event_name = 'purchase' then 'purchase'
                    else 'other'
                end as event_type,
                list_transform(items, lambda item: struct_pack(
                    product_id := coalesce({known("item.item_name")}, names_by_id[item.item_id], {known("item.item_id")}),
                    brand := {known("item.item_brand")},
                    category := {known("item.item_category")},
                    quantity := try_cast(item.quantity as double),
                    price := try_cast(item.price as double)
                )) as items
            from {export}
            left join browsers using (user_pseudo_id)
            cross join (select map(list(item_id), list(name)) as names_by_id from names)
        )

        -- A purchase or a refund fires again when its page is reloaded.
        select *, false as is_repeat from typed where event_type != 'purchase' and event_name is distinct from 'refund'
        union all
        select
            *,
            row_number() over (
                partition by event_name, coalesce(transaction_id, concat(user_pseudo_id, '/', event_timestamp)), list_sort(items)
                order by occurred_at, file_number desc, customer_id
            ) > 1
        from typed where event_type = 'purchase' or event_name = 'refund'
    """


def _browsing(events: str) -> str:
    """An event may list the whole page's items: such a view is of a category, and those added to a cart have a quantity."""
    return f"""
        select
            customer_id, occurred_at, event_type, item.product_id, item.brand, item.category, file_number,
            case when is_repeat then 'fired_again' when customer_id is null then 'unidentified_visitor' end as set_aside_as
        from (
            select *, unnest(if(len(chosen) > 0, chosen, [null])) as item
            from (
                select *, case
                    when event_type = 'purchase' or (event_type in ('view', 'cart') and len(items) = 1) then items
                    when event_type = 'cart' then list_filter(items, lambda item: item.quantity is not null)
                end as chosen
                from {events}
            )
        )
    """


def _lines(events: str) -> str:
    """A refund that lists no items is of the whole order. It is the buyer's, whichever browser or server sent it."""
    return f"""
        with purchases as (
            select *, coalesce(transaction_id, concat(user_pseudo_id, '/', event_timestamp)) as basket_id
            from {events} where event_type = 'purchase'
        ),

        movements as (
            select basket_id, customer_id, occurred_at, items, 1 as sign, file_number, if(is_repeat, 'fired_again', null) as set_aside_as
            from purchases
            union all
            select
                refunds.transaction_id,
                orders.customer_id,
                -- With no customer, a return cancels only within its own basket.
                if(orders.customer_id is null, coalesce(orders.occurred_at, refunds.occurred_at), refunds.occurred_at),
                if(len(refunds.items) > 0, refunds.items, orders.items),
                -1,
                refunds.file_number,
                case when refunds.is_repeat then 'fired_again' when orders.basket_id is null then 'refund_of_unknown_order' end
            from {events} as refunds
            asof left join (from purchases where not is_repeat) as orders
                on refunds.transaction_id = orders.basket_id and refunds.occurred_at >= orders.occurred_at
            where refunds.event_name = 'refund'
        )

        select
            basket_id,
            item.product_id,
            customer_id,
            occurred_at as purchased_at,
            sign * abs(coalesce(item.quantity, 1)) as quantity,
            item.price as unit_price,
            'online' as channel,
            file_number,
            coalesce(set_aside_as, if(item is null, 'purchase_without_items', null)) as set_aside_as
        from (select *, unnest(if(len(items) > 0, items, [null])) as item from movements)
    """
