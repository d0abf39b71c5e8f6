"""Figures and names as a reader would write them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from endcap.report.marts import SMALLEST_GROUP

MOST_NAMED = 3
MISSING = "\N{EN DASH}"
TIMES = "\N{MULTIPLICATION SIGN}"


def number(value: float | None, decimals: int = 0) -> str:
    return MISSING if value is None else f"{value:z,.{decimals}f}"


def percent(share: float | None) -> str:
    if share is None:
        return MISSING
    return f"{share + 1e-12:z.{2 if 0 < share < 0.01 else 1}%}"  # a half rounds up, as in the charts


def whole_percent(share: float) -> str:
    return f"{share + 1e-12:.0%}"


def people(count: float | None) -> str:
    return f"under {SMALLEST_GROUP}" if count and count < SMALLEST_GROUP else number(count)


def counted(count: float, noun: str, plural: str | None = None) -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def spoken(identifier: str) -> str:
    return identifier.replace("non_", "non-").replace("_", " ")


def sentence_case(identifier: str) -> str:
    return spoken(identifier[:1].upper() + identifier[1:])


def listed(names: Sequence[str], total: int | None = None) -> str:
    """The first few of `total` names."""
    rest = (total or len(names)) - MOST_NAMED
    *others, last = [*names[:MOST_NAMED], f"{rest:,} more"] if rest > 0 else names
    return f"{', '.join(others)} and {last}" if others else last


def top_note(shown: int, total: int, what: str) -> str:
    """Says so where a list is cut short."""
    return f"Shows the {shown:,} {what}, of {total:,}." if shown < total else ""


def joined(*sentences: str | None) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def told_apart(names: dict[str, str]) -> dict[str, str]:
    """Names by id, with the id added to those that several items share."""
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}
