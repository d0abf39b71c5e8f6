"""Square's item sales export, the "detail CSV". A refund is a line with a negative quantity."""

from endcap.inputs.layout import Layout, Reader

LAYOUT = Layout(
    "transactions",
    columns=dict.fromkeys(
        [
            *("Date", "Time", "Transaction ID", "Customer ID", "Location", "Channel"),
            *("Item", "Price Point Name", "SKU", "Category", "Itemization Type", "Qty", "Net Sales"),
        ],
        "text",
    ),
    required=["Date", "Transaction ID", "Item", "Qty", "Net Sales"],
)


def queries(export: str, given: set[str], reader: Reader) -> dict[str, str]:
    lines = f"""(
        with named as (
            select *, "Item" || coalesce(' (' || nullif("Price Point Name", 'Regular') || ')', '') as product_name from {export}
        )

        select *, coalesce("SKU", min("SKU") over (partition by product_name), product_name) as product_id from named
    )"""
    return {
        "transactions": f"""
            select
                "Transaction ID" as basket_id,
                product_id,
                "Customer ID" as customer_id,
                concat_ws(' ', "Date", "Time") as purchased_at,
                "Qty" as quantity,
                "Net Sales" as amount,
                "Location" as store_id,
                -- At the till, Channel is the shop's own name.
                case when "Item" is not null then if(regexp_matches("Channel", '(?i)online|square[.]site'), 'online', 'store') end as channel,
                file_number
            from {lines}
        """,
        "products": f"""
            select distinct
                product_id,
                product_name,
                "Category" as category,
                not regexp_matches(concat_ws('|', "Item", "Itemization Type"), '(?i)(^|[|])(custom amount|e?gift ?card)($|[|])')
                    as is_merchandise
            from {lines} where product_name is not null
        """,
    }
