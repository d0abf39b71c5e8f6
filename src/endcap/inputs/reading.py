"""One query that gives an input's rows under endcap's names and types."""

from dataclasses import dataclass, replace

from endcap.inputs import ids, numbers, spelling, values
from endcap.inputs.headers import Match, check_files_agree, match_columns
from endcap.inputs.layout import Layout, Part, Reader
from endcap.sql import identifier, literal, literals, matches

# Beside its own columns, a reading has these. They say where each row came from, and what became of it.
TRACKING = {"file_number": "int", "row_number": "bigint"}
TRACKING |= dict.fromkeys(["unreadable_column", "unreadable_value", "set_aside_as"], "varchar")
MONEY = ("amount", "unit_price", "revenue")
# A misreading of these would cost more than a stop does.
NEVER_PASSED_OVER = ("is_contactable", "has_opted_out", "is_cancelled")
TOTAL = r"(?i)^(grand |sub.?)?(totals?|totale|totaal|sum|summe|gesamt)\b"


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
    spellings = _settle_spellings(found, layout, reader)
    found = _without_namesakes(found, layout, spellings, reader)
    shortcuts = [_shortcuts(match, layout, reader) for match in found]
    return Reading(
        " union all ".join(_select(*each, layout, spellings, reader) for each in zip(found, shortcuts, strict=True)),
        is_clean=len(found) == 1 and len(shortcuts[0]) == len(layout.columns),
        unused=list(dict.fromkeys(column.name for match in found for column in match.unused)),
        absent=[column for column, sources in found[0].columns.items() if not sources],
    )


def _settle_spellings(found: list[Match], layout: Layout, reader: Reader) -> dict[str, str]:
    """The date order or the decimal mark of each column that is written as text."""
    texts: dict[str, dict[str, str]] = {"timestamp": {}, "number": {}}
    for column, kind in layout.columns.items():
        selects = [
            f"select distinct {ids.written_text(sources, kind, reader)} as written from {match.part.relation} as raw"
            for match in found
            if kind in texts and (sources := match.columns[column]) and not values.is_typed(sources, kind)
        ]
        if selects:
            texts[kind][column] = " union all ".join(selects)

    if money := [query for column, query in texts["number"].items() if column in MONEY]:
        numbers.check_one_currency(" union all ".join(money), layout.name, reader)
    orders = {column: spelling.date_order(query, layout.name, reader) for column, query in texts["timestamp"].items()}
    return orders | spelling.decimal_marks(texts["number"], layout.name, reader)


def _without_namesakes(found: list[Match], layout: Layout, spellings: dict[str, str], reader: Reader) -> list[Match]:
    """Passes over a column that has only our name: nobody mapped it, and nothing in it is like a value of ours."""

    def has_row(column: str, condition: str) -> bool:
        kind = layout.columns[column]
        for match in found:
            if sources := match.columns[column]:
                value = values.careful_value("written", sources, kind, spellings.get(column, ""), reader)
                rows = f"(select *, {ids.written_text(sources, kind, reader)} as written from {match.part.relation} as raw)"
                if reader.value(f"select true from {rows} as raw where {condition.replace('VALUE', value)}"):
                    return True
        return False

    def is_namesake(column: str, kind: str) -> bool:
        if kind in (*ids.ID_TYPES, "text") or column in (*layout.required, *layout.mapping, *NEVER_PASSED_OVER):
            return False
        is_like_ours = matches("written", "[0-9]") if kind in ("number", "timestamp") else "VALUE is not null"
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


def _select(match: Match, shortcuts: dict[str, str], layout: Layout, spellings: dict[str, str], reader: Reader) -> str:
    """In three steps: each column as it is written, then as a value, then the faults that the two show."""
    part, kinds = match.part, layout.columns
    careful = [column for column in kinds if column not in shortcuts]
    written = {column: identifier(f"{column} as written") for column in careful}
    written_steps = [
        f"{ids.written_text(match.columns[each], kinds[each], reader)} as {written[each]}" for each in careful
    ]
    value_of = shortcuts | {
        each: values.careful_value(written[each], match.columns[each], kinds[each], spellings.get(each, ""), reader)
        for each in careful
    }
    attributes = (
        ids.id_value(ids.written_text(sources, "label", reader), "label", reader)
        for sources in match.attributes.values()
    )

    def first_unreadable(label_of: dict[str, str], earlier: str) -> str:
        cases = (
            f"when {identifier(each)} is null and {written[each]} is not null then {label_of[each]}" for each in careful
        )
        return f"case when {earlier} is not null then {earlier} {' '.join(cases)} end"

    tracked = {name: f"raw.{name}" if part.is_tracked else "null::varchar" for name in TRACKING}
    tracked |= {} if part.is_tracked else {"file_number": 'raw."file number"', "row_number": 'raw."row number"'}
    is_blank_or_total = "false" if layout.preset else _is_blank_or_total(layout, written)
    return f"""
        select
            {", ".join(map(identifier, kinds))}, attributes, file_number, row_number,
            case when not is_blank_or_total then {first_unreadable({each: literal(each) for each in careful}, "unreadable_column")} end as unreadable_column,
            case when not is_blank_or_total then {first_unreadable(written, "unreadable_value")} end as unreadable_value,
            coalesce(set_aside_as, if(is_blank_or_total, 'blank_or_total', null)) as set_aside_as
        from (select *, {is_blank_or_total} as is_blank_or_total from (
            select
                {", ".join([*written.values(), *(f"{value_of[each]} as {identifier(each)}" for each in kinds)])},
                map([{literals(match.attributes)}]::varchar[], [{", ".join(attributes)}]::varchar[]) as attributes,
                {", ".join(f"{value} as {name}" for name, value in tracked.items())}
            from (
                select {", ".join(["*", *written_steps])}, {part.file_number} as "file number", {part.row_number}::bigint as "row number"
                from {part.relation} as raw
            ) as raw
        ))
    """


def _is_blank_or_total(layout: Layout, written: dict[str, str]) -> str:
    """A row with nothing but numbers, or one that lacks an id and says "Total"."""
    texts = [written.get(column, identifier(column)) for column, kind in layout.columns.items() if kind != "number"]
    is_blank = " and ".join(f"{text} is null" for text in texts)
    lacks_id = " or ".join(f"{identifier(column)} is null" for column in layout.required) or "false"
    says_total = " or ".join(matches(f"cast({text} as varchar)", TOTAL) for text in (*texts, *written.values()))
    return f"case when {lacks_id} then coalesce(({is_blank}) or {says_total}, false) else false end"
