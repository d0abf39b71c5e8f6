"""Shopify's orders CSV. An order's own fields are on its first line alone, and a product may have no SKU."""

from endcap.inputs.layout import Layout, Reader

LAYOUT = Layout(
    "transactions",
    columns=dict.fromkeys(
        [
            *("Name", "Id", "Created at", "Email", "Phone", "Accepts Marketing", "Financial Status", "Cancelled at"),
            *("Source", "Location", "Currency", "Vendor", "Lineitem name", "Lineitem sku"),
            *("Lineitem requires shipping", "Lineitem taxable"),
        ],
        "text",
    )
    | dict.fromkeys(
        ["Lineitem quantity", "Lineitem price", "Lineitem discount", "Discount Amount", "Subtotal"], "number"
    ),
    required=["Name", "Created at", "Lineitem name", "Lineitem quantity"],
)


def queries(export: str, given: set[str], reader: Reader) -> dict[str, str]:
    lines = rf"""(
        with timed as (
            select *, coalesce("Created at", max("Created at") over (partition by file_number, "Name")) as created_at
            from {export}
        )

        select
            *,
            -- A spreadsheet rounds both of these numbers, and then they say nothing.
            max(if(regexp_full_match("Id", '\d+'), "Id", null)) over whole_order as order_id,
            coalesce(
                lower(max("Email") over whole_order),
                '+' || max(nullif(regexp_extract(regexp_replace("Phone", '[ ().''+-]', '', 'g'), '^\d{{7,}}$'), '')) over whole_order
            ) as customer_id,
            coalesce("Lineitem sku", min("Lineitem sku") over (partition by "Lineitem name"), "Lineitem name") as product_id,
            not coalesce(
                regexp_matches("Lineitem name", '(?i)^tips?$|gift ?(card|certificate|voucher)')
                and (lower("Lineitem requires shipping") is distinct from 'true' or lower("Lineitem taxable") = 'false'),
                false
            ) as is_merchandise,
            "Lineitem price"::double * "Lineitem quantity" - coalesce("Lineitem discount", 0) as line_amount
        from timed
        window whole_order as (partition by file_number, "Name", created_at)
    )"""
    return {
        "transactions": f"""
            with discounted as (
                select
                    *,
                    -- Discount Amount also holds what was taken off shipping, and may repeat the lines' own discounts.
                    -- The subtotal shows how much really came off the goods.
                    greatest(0, least(
                        coalesce(max("Discount Amount") over whole_order, 0),
                        sum(line_amount::decimal(18, 4)) over whole_order - max("Subtotal") over whole_order
                    )) as order_discount,
                    sum(if(is_merchandise, line_amount::decimal(18, 4), 0)) over whole_order as goods_amount
                from {lines}
                window whole_order as (partition by file_number, "Name", created_at)
            )

            select
                -- Two stores each have an order #1001.
                if(min(order_id) over same_name < max(order_id) over same_name, concat_ws(' ', "Name", order_id), "Name") as basket_id,
                product_id,
                customer_id,
                created_at as purchased_at,
                "Lineitem quantity" as quantity,
                line_amount * if(is_merchandise and goods_amount > 0, greatest(1 - order_discount / goods_amount, 0), 1) as amount,
                max("Currency") over whole_order as currency,
                max("Location") over whole_order as store_id,
                case when "Name" is not null then if(lower(max("Source") over whole_order) = 'pos', 'store', 'online') end as channel,
                nullif(bool_or("Cancelled at" is not null or lower("Financial Status") in ('refunded', 'voided')) over whole_order, false)
                    as is_cancelled,
                file_number, unreadable_column, unreadable_value
            from discounted
            window whole_order as (partition by file_number, "Name", created_at), same_name as (partition by "Name")
        """,
        "products": f"""
            select distinct product_id, "Lineitem name" as product_name, "Vendor" as brand, is_merchandise
            from {lines} where "Lineitem name" is not null
        """,
        "customers": f"""
            select customer_id, coalesce(bool_and(lower("Accepts Marketing") in ('yes', 'true')), false) as is_contactable
            from {lines} where customer_id is not null group by all
        """,
    }
