"""Which row of a file holds our columns."""

from collections import Counter
from collections.abc import Iterable, Sequence

from endcap.inputs.headers import header_key

SEARCHED_ROWS = 50


def header_fit(row: Sequence[str], wanted: set[str]) -> tuple[int, int]:
    """How like a header a row is: first by the wanted keys that it holds, then by its filled cells."""
    keys = [header_key(cell) for cell in row]
    return len(wanted.intersection(keys)), sum(map(bool, keys))


def best_fit(rows: Iterable[Sequence[str]], wanted: set[str]) -> tuple[int, int]:
    return max((header_fit(row, wanted) for row in rows), default=(0, 0))


def column_names(header: Sequence[str]) -> list[str]:
    """A repeated header gains a mark that matching ignores, so that using it is an error."""
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, start=1):
        name = cell.strip() or f"column_{position}"
        names.append(name + "'" * seen[name.lower()])
        seen[name.lower()] += 1
    return names
