"""How each column becomes a value of its type."""

import json
import re
from dataclasses import dataclass

from endcap.inputs import ids, times
from endcap.inputs.layout import Column, Reader
from endcap.sql import literal


@dataclass(frozen=True)
class Shortcut:
    """The cheap way to read a column, which is right unless some row makes `fails` true."""

    value: str
    fails: str


def absent_value(kind: str, reader: Reader) -> str:
    return f"cast(null as {reader.vocabulary['sql_types'].get(kind, 'varchar')})"


def careful_value(text: str, columns: list[Column], kind: str, reader: Reader, looked_up: str = "null") -> str:
    """`text` is the columns' `ids.written_text`, and `looked_up` its value in their glossary. Null if unreadable."""
    if kind == "text":
        return text
    if kind in ids.ID_TYPES:
        return ids.id_value(text, kind, reader)
    if kind == "number":
        return _typed_number(columns[0]) if is_typed(columns, kind) else looked_up
    if kind == "timestamp":
        zone = reader.settings["timezone"]
        time = (
            times.typed_time(columns[0], zone) if is_typed(columns, kind) else times.iso_time(text, otherwise=looked_up)
        )
        return f"if({times.is_real_time(time)}, {time}, null)"
    return _meaning(f"translate(lower({text}), ' -', '__')", kind, reader)


def shortcut(columns: list[Column], kind: str, reader: Reader) -> Shortcut | None:
    if len(columns) != 1:
        return None
    [column] = columns
    if kind.startswith(("[", "{")):
        return Shortcut(_nested(column, kind), "false")
    if column.type == "JSON":
        return None
    text = f"cast({column.sql} as varchar)"
    if kind in (*ids.ID_TYPES, "text"):
        if column.is_text:
            return Shortcut(text, ids.needs_tidying(text, kind, reader))
        return Shortcut(text, "false") if column.type.endswith(("INT", "INTEGER")) else None
    if kind == "timestamp" and column.is_time:
        time = times.typed_time(column, reader.settings["timezone"])
        return Shortcut(time, f"not {times.is_real_time(time)}")
    if kind == "number" and is_typed(columns, kind):
        value = _typed_number(column)
    elif kind in ("event", "channel", "status", "boolean"):
        value = _meaning(text, kind, reader)
    else:
        return None
    return Shortcut(value, f"{column.sql} is not null and {value} is null")


def is_typed(columns: list[Column], kind: str) -> bool:
    """Whether a number or a time is stored as one, so that it has no spelling."""
    return len(columns) == 1 and (columns[0].is_time if kind == "timestamp" else not columns[0].is_text)


def _nested(column: Column, shape: str) -> str:
    """A record, or a list of them, with the shape's fields as text. JSON leaves out those that are always null."""
    record = json.loads(shape.strip("[]"))
    if all(re.search(f'[( ]"?{field}"? ', column.type) for field in record):
        fields = ", ".join(f"{field} {kind}" for field, kind in record.items())
        return f"cast({column.sql} as struct({fields}){'[]' if shape.startswith('[') else ''})"
    return f"from_json(cast({column.sql} as json), {literal(shape)})"


def _typed_number(column: Column) -> str:
    return f"try_cast({column.sql} as decimal(18, 4))"


def _meaning(word: str, kind: str, reader: Reader) -> str:
    """What a word in lower case and underscores means. The user's own names come first."""
    own = reader.settings.get(f"{kind}_names", {})
    meanings = [(name.lower().replace(" ", "_").replace("-", "_"), meaning) for name, meaning in own.items()]
    known = [(each, meaning) for meaning, words in reader.vocabulary["meanings"][kind].items() for each in words]
    # Each row tries the words in turn, so the likeliest come first: those that are their own meaning.
    meanings += sorted(known, key=lambda pair: pair[0] != pair[1])
    cases = " ".join(f"when {literal(each)} then {literal(meaning)}" for each, meaning in meanings)
    otherwise = f"else if({word} is null, null, 'true')" if kind == "refusal" else ""
    return f"cast(case {word} {cases} {otherwise} end as {reader.vocabulary['sql_types'].get(kind, 'varchar')})"
