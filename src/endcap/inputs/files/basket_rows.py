"""A row of product names for each basket, with no header."""

from collections.abc import Iterable, Iterator


def read_rows(rows: Iterable[list[str]], file_name: str) -> Iterator[list[str]]:
    """A row for each product. An empty row gives an empty row, which staging counts."""
    yield ["basket_id", "product_id"]
    for number, row in enumerate(rows, start=1):
        yield from [[f"{file_name} {number:09}", cell] for cell in row if cell.strip()] or [["", ""]]
