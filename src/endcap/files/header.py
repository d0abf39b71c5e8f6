"""Which row of a file holds our columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

SEARCHED_ROWS = 50


def header_key(name: str) -> str:
    """Headers match whatever their letter case, spacing and punctuation. The macro of this name does the same."""
    return re.sub(r"[\W_]+", "", name.lower())


def header_fit(row: Sequence[str], wanted: Sequence[str]) -> tuple[int, int]:
    """How like a header a row is: first by the wanted names that it holds, then by its filled cells."""
    keys = [header_key(cell) for cell in row]
    return len(set(keys) & set(map(header_key, wanted))), sum(map(bool, keys))


def best_fit(rows: Iterable[Sequence[str]], wanted: Sequence[str]) -> tuple[int, int]:
    return max((header_fit(row, wanted) for row in rows), default=(0, 0))


def column_names(header: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """A name for each column, in the wanted spelling where there is one, so that the files of a glob line up."""
    spellings = {header_key(name): name for name in wanted}
    counts = Counter(map(header_key, header))
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, start=1):
        name, key = cell.strip(' \t"') or f"column_{position}", header_key(cell)
        if counts[key] == 1:
            name = spellings.get(key, name)
        # A repeated header gains a mark that matching ignores, so that using it is an error.
        names.append(name + "'" * seen[name.lower()])
        seen[name.lower()] += 1
    return names
