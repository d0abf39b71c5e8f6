"""Which of an input's columns stand for which of endcap's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from endcap.errors import InputError
from endcap.inputs.layout import Column, Header, Layout, Part

CONSENT_COLUMNS = ("is_contactable", "has_opted_out")


@dataclass(frozen=True)
class Match:
    """The source columns behind each wanted one. Several are joined; an absent one has none."""

    part: Part
    columns: dict[str, list[Column]]
    attributes: dict[str, list[Column]]

    @property
    def unused(self) -> list[Column]:
        used = {column for found in (*self.columns.values(), *self.attributes.values()) for column in found}
        return [column for column in self.part.columns if column not in used]


def header_key(name: str) -> str:
    """Headers match whatever their letter case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name.lower())


def wanted_keys(layout: Layout, vocabulary: Mapping[str, Any]) -> set[str]:
    """The key of every header that matching might use."""
    return {
        header_key(header)
        for column in (*layout.columns, *layout.attributes)
        for headers in _choices(column, layout, vocabulary)
        for header in headers
        if isinstance(header, str)
    }


def match_columns(part: Part, layout: Layout, vocabulary: Mapping[str, Any]) -> Match:
    def find(column: str, is_required: bool) -> list[Column]:
        choices = list(_choices(column, layout, vocabulary))
        for headers in choices:
            found = [_column_under(header, column, part, layout) for header in headers]
            if None not in found:
                return [each for each in found if each]
        if is_required or column in layout.mapping:
            absent = next(header for header in choices[0] if not _column_under(header, column, part, layout))
            raise _no_column(absent, column, part, layout)
        return []

    columns = {column: find(column, column in layout.required) for column in layout.columns}
    named = {name: found for name, is_required in layout.attributes.items() if (found := find(name, is_required))}
    match = Match(part, columns, named)
    if "is_contactable" in columns:
        _check_consent(match, layout, vocabulary)
    if not layout.keeps_every_column:
        return match
    taken = {"", *map(header_key, (*columns, *named))}
    return Match(
        part, columns, named | {each.name: [each] for each in match.unused if header_key(each.name) not in taken}
    )


def check_files_agree(matches: list[Match], layout: Layout) -> None:
    """A column that one file lacks, or calls something else, would leave its rows undated or unpriced."""
    for column in layout.columns:
        having = [match.part.label for match in matches if match.columns[column]]
        lacking = [match.part.label for match in matches if not match.columns[column]]
        if having and lacking:
            raise InputError(
                f"{lacking[0]} has no column for {column}, and {having[0]} has. "
                f"Give all the files of endcap_{layout.name} the same columns."
            )


def _choices(column: str, layout: Layout, vocabulary: Mapping[str, Any]) -> Iterator[list[Header]]:
    """The sets of headers that may stand for a column, best first."""
    if column in layout.mapping:
        yield layout.mapping[column]
        return
    yield [column]
    if not layout.preset:
        yield from vocabulary["usual_headers"].get(column, [])


def _column_under(header: Header, column: str, part: Part, layout: Layout) -> Column | None:
    if isinstance(header, int):
        return part.columns[header - 1] if 0 < header <= len(part.columns) else None
    found = [each for each in part.columns if header_key(each.name) == header_key(header)]
    if column in layout.mapping:
        found = [each for each in found if each.name.rstrip("'") == header] or found
    if len(found) > 1:
        raise InputError(
            f"{layout.name} has several columns that could be {column}: {', '.join(each.name for each in found)}. "
            "Name one in endcap_columns, or rename the others."
        )
    return found[0] if found else None


def _no_column(header: Header, column: str, part: Part, layout: Layout) -> InputError:
    found = ", ".join(each.name for each in part.columns)
    if layout.preset:
        return InputError(
            f"the {layout.preset} preset needs the column {header}, and {part.label} has only: {found}. "
            "Use the unedited export, or drop the preset."
        )
    return InputError(
        f"{layout.name} has no column {header}. The columns of {part.label} are: {found}. Say which is {column} with "
        f"endcap_columns: {{{layout.name}: {{{column}: YOUR_COLUMN}}}}, or --map {layout.name}.{column}=YOUR_COLUMN."
    )


def _check_consent(match: Match, layout: Layout, vocabulary: Mapping[str, Any]) -> None:
    """An opt-out must be neither passed over nor read backwards."""
    for column, opposite in (CONSENT_COLUMNS, CONSENT_COLUMNS[::-1]):
        backwards = {header_key(header) for [header] in ([opposite], *vocabulary["usual_headers"][opposite])}
        for each in match.columns[column]:
            if header_key(each.name) in backwards:
                raise InputError(f"{layout.name}.{each.name} says the opposite of {column}. Map it to {opposite}.")

    is_named = any(header_key(each.name) == "iscontactable" for each in match.columns["is_contactable"])
    if is_named or layout.mapping.keys() & set(CONSENT_COLUMNS):
        return
    for each in match.unused:
        if re.search(vocabulary["consent_header"], header_key(each.name)):
            raise InputError(f"{layout.name} has the column {each.name}. {vocabulary['remedies']['consent']}")
