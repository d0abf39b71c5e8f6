"""A row of product names for each basket, with no header."""

from collections.abc import Iterator

from endcap.errors import InputError

MOST_TITLE_ROWS = 3


def read_rows(rows: Iterator[list[str]], file_name: str) -> Iterator[list[str]]:
    """A row for each product. An empty row, or a comment at the top, gives an empty row, which staging counts."""
    yield ["basket_id", "product_id"]
    opening: list[list[str]] = []  # the first rows below any comments
    for number, row in enumerate(rows, start=1):
        basket = [cell for cell in row if cell.strip()]
        if not opening and basket and basket[0].startswith(("# ", "sep=")):
            basket = []
        if (opening or basket) and len(opening) <= MOST_TITLE_ROWS + 1:
            _refuse_title(opening, basket)
            opening.append(basket)
        yield from [[f"{file_name} {number:09}", product] for product in basket] or [["", ""]]


def _refuse_title(above: list[list[str]], basket: list[str]) -> None:
    """With no header to mark the start, lone cells and then an empty row may be a title or baskets of one."""
    if basket and above and not above[-1] and all(len(row) <= 1 for row in above):
        raise InputError(
            f'"{above[0][0]}" at the top of transactions may be a title or a basket of one product. '
            "Remove the title, or else the empty row below it."
        )
