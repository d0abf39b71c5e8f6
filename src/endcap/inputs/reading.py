"""Settles what an input's headers and spellings mean, and gives one query for its rows under endcap's names."""

from dataclasses import dataclass, replace

from endcap.inputs import ids, spelling, values
from endcap.inputs.headers import Match, check_files_agree, match_columns
from endcap.inputs.layout import Layout, Part, Reader
from endcap.inputs.selecting import select
from endcap.sql import matches

# A misreading of these would cost more than a stop does.
NEVER_PASSED_OVER = ("is_contactable", "has_opted_out", "is_cancelled")


@dataclass(frozen=True)
class Reading:
    query: str
    is_clean: bool  # every value is read by a cast
    unused: list[str]  # headers
    absent: list[str]  # of endcap's columns


def read(parts: list[Part], layout: Layout, reader: Reader) -> Reading:
    found = [match_columns(part, layout, reader.vocabulary) for part in parts]
    if not layout.preset:
        check_files_agree(found, layout)
    found = _without_namesakes(found, layout, reader)
    glossaries = spelling.glossaries(found, layout, reader)
    shortcuts = [_shortcuts(match, layout, reader) for match in found]
    return Reading(
        " union all ".join(
            f"({select(match, layout, plain, glossaries, reader)})"
            for match, plain in zip(found, shortcuts, strict=True)
        ),
        is_clean=len(found) == 1 and len(shortcuts[0]) == len(layout.columns),
        unused=list(dict.fromkeys(column.name for match in found for column in match.unused)),
        absent=[column for column, sources in found[0].columns.items() if not sources],
    )


def _without_namesakes(found: list[Match], layout: Layout, reader: Reader) -> list[Match]:
    """Passes over a column that has only our name: nobody mapped it, and nothing in it is like a value of ours."""

    def has_row(column: str, condition: str) -> bool:
        """The condition may use the column as `written` and as `value`."""
        kind = layout.columns[column]
        return any(
            reader.value(f"""
                select true from (
                    select written, {values.careful_value("written", sources, kind, reader)} as value
                    from (
                        select *, {ids.written_text(sources, kind, reader)} as written from {match.part.relation} as raw
                    ) as raw
                ) where {condition}
            """)
            for match in found
            if (sources := match.columns[column])
        )

    def is_namesake(column: str, kind: str) -> bool:
        if kind in (*ids.ID_TYPES, "text") or column in (*layout.required, *layout.mapping, *NEVER_PASSED_OVER):
            return False
        is_like_ours = matches("written", "[0-9]") if kind in ("number", "timestamp") else "value is not null"
        return not has_row(column, is_like_ours) and has_row(column, "written is not null")

    namesakes: dict[str, list] = {column: [] for column, kind in layout.columns.items() if is_namesake(column, kind)}
    return [replace(match, columns=match.columns | namesakes) for match in found]


def _shortcuts(match: Match, layout: Layout, reader: Reader) -> dict[str, str]:
    """The values that need no care. One pass to find them costs far less than reading every row carefully."""
    absent = {
        column: values.absent_value(kind, reader)
        for column, kind in layout.columns.items()
        if not match.columns[column]
    }
    tried = {
        column: shortcut
        for column, kind in layout.columns.items()
        if (shortcut := values.shortcut(match.columns[column], kind, reader))
    }
    if not tried:
        return absent
    tests = ", ".join(f"bool_or({shortcut.fails})" for shortcut in tried.values())
    [failures] = reader.rows(f"select {tests} from {match.part.relation} as raw")
    return absent | {
        column: each.value for (column, each), fails in zip(tried.items(), failures, strict=True) if not fails
    }
