"""Square's item sales export, the "detail CSV". A refund is a line with a negative quantity."""

from endcap.inputs.layout import Layout, Reader

TEXTS = [
    *("Date", "Time", "Transaction ID", "Customer ID", "Location", "Channel"),
    *("Item", "Price Point Name", "SKU", "Category", "Itemization Type", "Qty", "Net Sales"),
]
LAYOUT = Layout("transactions", dict.fromkeys(TEXTS, "text"), ["Date", "Transaction ID", "Item", "Qty", "Net Sales"])

LINES = """
    select *, coalesce("SKU", min("SKU") over (partition by product_name), product_name) as product_id
    from (
        select *, "Item" || coalesce(' (' || nullif("Price Point Name", 'Regular') || ')', '') as product_name
        from {export}
    )
"""
TRANSACTIONS = """
    select
        "Transaction ID" as basket_id,
        product_id,
        "Customer ID" as customer_id,
        concat_ws(' ', "Date", "Time") as purchased_at,
        "Qty" as quantity,
        "Net Sales" as amount,
        "Location" as store_id,
        case
            when regexp_matches("Channel", '(?i)online|square[.]site') then 'online'
            when "Item" is not null then 'store' -- at the till, Channel is the shop's own name
        end as channel,
        file_number
    from {lines}
"""
PRODUCTS = """
    select distinct
        product_id,
        product_name,
        "Category" as category,
        not list_has_any([lower("Item"), lower("Itemization Type")], ['custom amount', 'gift card', 'egift card'])
            as is_merchandise
    from {lines}
    where product_name is not null
"""


def queries(export: str, given: set[str], reader: Reader) -> dict[str, str]:
    lines = reader.stored(LINES.format(export=export))
    return {"transactions": TRANSACTIONS.format(lines=lines), "products": PRODUCTS.format(lines=lines)}
