"""Shopify's orders CSV. An order's own fields are on its first line alone, and a product may have no SKU."""

from endcap.inputs.layout import Layout, Reader

TEXTS = [
    *("Name", "Id", "Created at", "Email", "Phone", "Accepts Marketing", "Financial Status", "Cancelled at", "Source"),
    *("Location", "Currency", "Vendor", "Lineitem name", "Lineitem sku", "Lineitem requires shipping"),
    "Lineitem taxable",
]
NUMBERS = ["Lineitem quantity", "Lineitem price", "Lineitem discount", "Discount Amount", "Subtotal"]
LAYOUT = Layout(
    "transactions",
    columns=dict.fromkeys(TEXTS, "text") | dict.fromkeys(NUMBERS, "number"),
    required=["Name", "Created at", "Lineitem name", "Lineitem quantity"],
)

LINES = r"""
    with tidied as (
        select
            *,
            coalesce("Created at", max("Created at") over (partition by file_number, "Name")) as created_at,
            -- A spreadsheet may have rounded these two numbers, and then they say nothing.
            nullif(regexp_extract("Id", '^\d+$'), '') as id_number,
            nullif(regexp_extract(regexp_replace("Phone", '[ ().''+-]', '', 'g'), '^\d{{7,}}$'), '') as phone_number,
            not coalesce(
                regexp_matches("Lineitem name", '(?i)^tips?$|gift ?(card|certificate|voucher)')
                and (lower("Lineitem requires shipping") is distinct from 'true'
                    or lower("Lineitem taxable") = 'false'),
                false
            ) as is_merchandise,
            cast("Lineitem price"::double * "Lineitem quantity" - coalesce("Lineitem discount", 0) as decimal(18, 4))
                as line_amount
        from {export}
    )

    select
        *,
        coalesce("Lineitem sku", min("Lineitem sku") over (partition by "Lineitem name"), "Lineitem name")
            as product_id,
        max(id_number) over whole_order as order_id,
        coalesce(lower(max("Email") over whole_order), '+' || max(phone_number) over whole_order) as customer_id,
        max("Currency") over whole_order as order_currency,
        max("Location") over whole_order as store_id,
        lower(max("Source") over whole_order) = 'pos' as is_at_till,
        bool_or("Cancelled at" is not null or lower("Financial Status") in ('refunded', 'voided')) over whole_order
            as is_cancelled,
        sum(if(is_merchandise, line_amount, 0)) over whole_order as goods_amount,
        -- Discount Amount may hold what came off shipping, or repeat the lines' own discounts. The subtotal shows how
        -- much more really came off the goods.
        greatest(0, least(
            coalesce(max("Discount Amount") over whole_order, 0),
            sum(line_amount) over whole_order - max("Subtotal") over whole_order
        )) as order_discount
    from tidied
    window whole_order as (partition by file_number, "Name", created_at)
"""
TRANSACTIONS = """
    select
        -- Two stores each have an order #1001.
        if(min(order_id) over same_name < max(order_id) over same_name, concat_ws(' ', "Name", order_id), "Name")
            as basket_id,
        product_id,
        customer_id,
        created_at as purchased_at,
        "Lineitem quantity" as quantity,
        line_amount * if(is_merchandise and goods_amount > 0, greatest(1 - order_discount / goods_amount, 0), 1)
            as amount,
        order_currency as currency,
        store_id,
        case when "Name" is not null then if(is_at_till, 'store', 'online') end as channel,
        nullif(is_cancelled, false) as is_cancelled,
        file_number,
        unreadable_column,
        unreadable_value
    from {lines}
    window same_name as (partition by "Name")
"""
PRODUCTS = """
    select distinct product_id, "Lineitem name" as product_name, "Vendor" as brand, is_merchandise
    from {lines}
    where "Lineitem name" is not null
"""
CUSTOMERS = """
    select customer_id, coalesce(bool_and(lower("Accepts Marketing") in ('yes', 'true')), false) as is_contactable
    from {lines}
    where customer_id is not null
    group by all
"""


def queries(export: str, given: set[str], reader: Reader) -> dict[str, str]:
    lines = reader.stored(LINES.format(export=export))
    found = {"transactions": TRANSACTIONS, "products": PRODUCTS, "customers": CUSTOMERS}
    return {name: query.format(lines=lines) for name, query in found.items()}
