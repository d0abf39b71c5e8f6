"""The SQL that reads one part of an input: each column as it is written, then as a value, then the row's faults."""

from collections.abc import Mapping

from endcap.inputs import ids, values
from endcap.inputs.headers import Match
from endcap.inputs.layout import Layout, Part, Reader
from endcap.sql import identifier, literal, matches

# Beside its own columns, each row has these. They say where it came from, and what became of it.
TRACKING = {"file_number": "int", "row_number": "bigint"}
TRACKING |= dict.fromkeys(["unreadable_column", "unreadable_value", "set_aside_as"], "varchar")
TOTAL = r"(?i)^(grand |sub.?)?(totals?|totale|totaal|sum|summe|gesamt)\b"

STEPS = """
    with written as (
        select {written_columns}, {tracking} as "tracked by endcap" from {relation} as raw
    ),

    parsed as (
        select {value_columns}, {attributes} as attributes, unnest("tracked by endcap")
        from written as raw {joins}
    )

    select
        {names}, attributes, file_number, row_number,
        if(is_blank_or_total, null, coalesce(unreadable_column, {unreadable_column})) as unreadable_column,
        if(is_blank_or_total, null, coalesce(unreadable_value, {unreadable_value})) as unreadable_value,
        coalesce(set_aside_as, if(is_blank_or_total, 'blank_or_total', null)) as set_aside_as
    from (select *, {is_blank_or_total} as is_blank_or_total from parsed)
"""


def select(
    match: Match, layout: Layout, shortcuts: Mapping[str, str], glossaries: Mapping[str, str], reader: Reader
) -> str:
    """A column with a shortcut goes straight to its value, and cannot be unreadable."""
    written, texts, joins, value_of = {}, {}, [], dict(shortcuts)
    for column, kind in layout.columns.items():
        if column not in shortcuts:
            sources, written[column] = match.columns[column], identifier(f"{column} as written")
            texts[written[column]] = ids.written_text(sources, kind, reader)
            glossary = identifier(f"glossary of {column}")
            if column in glossaries:
                joins.append(f"left join {glossaries[column]} as {glossary} on {written[column]} = {glossary}.original")
            value_of[column] = values.careful_value(written[column], sources, kind, reader, f"{glossary}.value")

    attribute_texts, entries = {}, []
    for number, (attribute, sources) in enumerate(match.attributes.items()):
        name = identifier(f"attribute {number} as written")
        attribute_texts[name] = ids.written_text(sources, "label", reader)
        entries.append(f"({literal(attribute)}, {ids.id_value(name, 'label', reader)})")

    return STEPS.format(
        relation=match.part.relation,
        joins=" ".join(joins),
        tracking=_tracking(match.part),
        written_columns=", ".join(["*", *(f"{text} as {name}" for name, text in (texts | attribute_texts).items())]),
        value_columns=", ".join([*texts, *(f"{value} as {identifier(column)}" for column, value in value_of.items())]),
        attributes=f"[{', '.join(entries)}]::struct(name varchar, value varchar)[]",
        names=", ".join(map(identifier, layout.columns)),
        unreadable_column=_first_unreadable(written, {column: literal(column) for column in written}),
        unreadable_value=_first_unreadable(written, written),
        is_blank_or_total="false" if layout.preset else _is_blank_or_total(layout, written),
    )


def _tracking(part: Part) -> str:
    known = {"file_number": part.file_number, "row_number": part.row_number}
    if part.is_tracked:
        known = {name: f"raw.{name}" for name in TRACKING}
    fields = (f"{name} := cast({known.get(name, 'null')} as {kind})" for name, kind in TRACKING.items())
    return f"struct_pack({', '.join(fields)})"


def _first_unreadable(written: Mapping[str, str], label_of: Mapping[str, str]) -> str:
    """The label of the first column that has a text and no value."""
    cases = (
        f"when {identifier(each)} is null and {text} is not null then {label_of[each]}"
        for each, text in written.items()
    )
    return f"case when false then null::varchar {' '.join(cases)} end"


def _is_blank_or_total(layout: Layout, written: Mapping[str, str]) -> str:
    """A row with nothing but numbers, or one that lacks an id and says "Total"."""
    texts = [written.get(column, identifier(column)) for column, kind in layout.columns.items() if kind != "number"]
    is_blank = " and ".join(f"{text} is null" for text in texts)
    says_total = " or ".join(
        matches(f"cast({text} as varchar)", TOTAL) for text in dict.fromkeys([*texts, *written.values()])
    )
    lacks_id = " or ".join(f"{identifier(column)} is null" for column in layout.required) or "false"
    return f"case when {lacks_id} then coalesce(({is_blank}) or {says_total}, false) else false end"
