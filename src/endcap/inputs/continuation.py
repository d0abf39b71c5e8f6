"""Exports that give an order's number, date and customer on its first line alone."""

from endcap.inputs.layout import Reader

OF_A_BASKET = ("customer_id", "purchased_at", "store_id", "channel", "retailer", "region", "currency", "is_cancelled")
FEWEST_SHARE = 0.05  # of the rows; fewer are more likely slips than a layout


def fill_down(lines: str, reader: Reader) -> str | None:
    """A query in which such lines have their order's values; None if the file is not laid out that way."""
    is_bare = "product_id is not null and customer_id is null and purchased_at is null and unreadable_column is null"
    is_bare += " and set_aside_as is null"
    [(row_count, bare_count, unnumbered_count)] = reader.rows(
        f"select count(row_number), count_if({is_bare}), count_if({is_bare} and basket_id is null) from {lines}"
    )
    if not row_count or not bare_count or (bare_count == row_count and not unnumbered_count):
        return None

    # With no number, a line belongs to the order above it. With one, it must be that order's.
    is_layout = unnumbered_count > max(1, FEWEST_SHARE * row_count)
    fields = ("basket_id", *OF_A_BASKET, "unreadable_column", "unreadable_value")
    is_first_line = f"not ({is_bare}) or basket_id != previous_id or (basket_id is not null and previous_id is null)"
    return f"""
        with lines as (
            select *, lag(basket_id ignore nulls) over earlier as previous_id from {lines}
            window earlier as (partition by file_number order by row_number)
        ),

        ordered as (
            select
                * exclude (previous_id),
                {is_bare} and (basket_id is not null or {is_layout}) as continues,
                last_value(if({is_first_line}, struct_pack({", ".join(fields)}), null) ignore nulls) over earlier
                    as head
            from lines
            window earlier as (partition by file_number order by row_number)
        )

        select * exclude (continues, head) replace (
            {", ".join(f"coalesce({field}, if(continues, head.{field}, null)) as {field}" for field in fields)}
        )
        from ordered
    """
