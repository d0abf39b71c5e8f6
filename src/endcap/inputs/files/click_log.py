"""The click log of Silva (2014): a visitor, a month-first time, then `info=` and any number of actions.

The actions look like JSON but are not: quotes are double, single or missing, and names hold stray ones.
"""

import re
from collections.abc import Iterable, Iterator

HEADER = ["customer_id", "occurred_at", "event_type", "product_id", "category"]
LINE = re.compile(r"(\S+)\s+(\d\d?)/(\d\d?)/(\d{4})\s+(\d\d?:\d\d:\d\d)\s.*?info=(.*)")
NEXT_ACTION = re.compile(r"\}\s*,\s*\{")
KEY = re.compile(r"""(?:^|[{,])[\s"'\\]*(productid|productname|categoryid|categoryname|step)[\s"'\\]*:""")
EVENT_TYPES = {"view": "view", "basket": "cart", "category": "category_view", "purchase": "purchase"}
UNKNOWN = {"", "ukendt", "undefined"}


def read_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """A row per action. A line that is no log entry gives an empty row, which staging counts."""
    yield HEADER
    for line in filter(str.strip, lines):
        entry = LINE.search(line)
        if not entry:
            yield [""] * len(HEADER)
            continue
        visitor, month, day, year, time, info = entry.groups()
        for action in map(action_fields, NEXT_ACTION.split(info)):
            yield [
                visitor,
                f"{year}-{month:0>2}-{day:0>2} {time}",
                EVENT_TYPES.get(action.get("step", "").rpartition(".")[2], "other"),
                action.get("productid", ""),
                action.get("categoryname", action.get("categoryid", "")),
            ]


def action_fields(action: str) -> dict[str, str]:
    """A value runs to the next known key, whatever quotes it holds."""
    _, *pieces = KEY.split(action)
    values = (piece.strip(" \t\r\n\"'\\}") for piece in pieces[1::2])
    return {key: value for key, value in zip(pieces[::2], values, strict=True) if value not in UNKNOWN}
