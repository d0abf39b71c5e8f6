"""Which row of a file holds our columns."""

import re
from collections import Counter
from collections.abc import Sequence

SEARCHED_ROWS = 50


def header_key(name: str) -> str:
    """Headers match whatever their letter case, spacing and punctuation. The macro of this name does the same."""
    return re.sub(r"[\W_]+", "", name.lower())


def header_fit(row: Sequence[str], wanted: Sequence[str]) -> tuple[int, int]:
    """How like a header a row is: first by the wanted names that it holds, then by its filled cells."""
    keys = [header_key(cell) for cell in row]
    return len(set(keys) & {header_key(name) for name in wanted}), sum(map(bool, keys))


def column_names(header: Sequence[str]) -> list[str]:
    """A name for each column. A repeated header gains a mark that matching ignores, so that using it is an error."""
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, start=1):
        name = cell.strip(' \t"\ufeff') or f"column_{position}"
        names.append(name + "'" * seen[name.lower()])
        seen[name.lower()] += 1
    return names
