"""Settles, over all of a column's rows, whether 03/08/19 is day first and whether 1,234 has a decimal comma.

Where the data fits both readings, or neither, the run stops and names the setting. Values repeat and reading them is
slow, so each distinct one is read once, into a glossary.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from endcap.errors import InputError
from endcap.inputs import ids, numbers, times, values
from endcap.inputs.headers import Match
from endcap.inputs.layout import Layout, Reader
from endcap.sql import matches

MONEY = ("amount", "unit_price", "revenue")
NARROW = "0123456789.,-/: "
# The same in full width, as East Asian keyboards type them, and a no-break space.
WIDE = "".join(chr(ord(mark) + 0xFEE0) for mark in NARROW[:-1]) + "\xa0"


@dataclass(frozen=True)
class Evidence:
    shown: dict[str, str]  # an example for each reading that some value fits alone
    ambiguous: str | None  # an example that fits both


def glossaries(found: list[Match], layout: Layout, reader: Reader) -> dict[str, str]:
    """For each number or time that is written as text, a table of each `original` text and its `value`."""
    figures, dates = (_distinct_texts(found, layout, kind, reader) for kind in ("number", "timestamp"))
    if money := [texts for column, texts in figures.items() if column in MONEY]:
        numbers.check_one_currency(" union all ".join(money), layout.name, reader)

    marks, zone = _decimal_marks(figures, layout.name, reader), reader.settings["timezone"]
    value_of = {column: numbers.number_value("written", mark) for column, mark in marks.items()}
    for column, texts in dates.items():
        value_of[column] = times.time_value("written", _date_order(texts, layout.name, reader), zone)
    return {
        column: reader.stored(f"select original, {value_of[column]} as value from ({texts})")
        for column, texts in (figures | dates).items()
    }


def _distinct_texts(found: list[Match], layout: Layout, kind: str, reader: Reader) -> dict[str, str]:
    """A query for each such column of this kind. ISO times need no glossary, and may all differ."""
    queries = {}
    for column in (column for column, its_kind in layout.columns.items() if its_kind == kind):
        texts = " union all ".join(
            f"select {ids.written_text(sources, kind, reader)} as written from {match.part.relation} as raw"
            for match in found
            if (sources := match.columns[column]) and not values.is_typed(sources, kind)
        )
        if texts:
            is_wanted = f"not {times.is_iso('written')}" if kind == "timestamp" else "true"
            queries[column] = "from " + reader.stored(f"""
                select written as original, trim(translate(written, '{WIDE}', '{NARROW}')) as written
                from (select distinct written from ({texts}) where {is_wanted})
            """)
    return queries


def _date_order(texts: str, input_name: str, reader: Reader) -> str:
    readings = {"day_first": times.DAY_FIRST, "month_first": times.MONTH_FIRST}
    if chosen := reader.settings["date_order"]:
        return chosen
    evidence = _gather(texts, times.tidied("written"), readings, times.EITHER_FIRST, reader)
    return _settle(evidence, "date_order", list(readings), input_name)


def _decimal_marks(texts: Mapping[str, str], input_name: str, reader: Reader) -> dict[str, str]:
    """For each column. One that shows no mark of its own takes the mark that all the others agree on."""
    readings = {"point": numbers.shows_mark(".", ","), "comma": numbers.shows_mark(",", ".")}
    digits, ambiguous = numbers.digits_of("written"), reader.vocabulary["ambiguous_number"]
    found = {column: _gather(query, digits, readings, ambiguous, reader) for column, query in texts.items()}
    anywhere = {mark: example for evidence in found.values() for mark, example in evidence.shown.items()}

    marks = {}
    for column, evidence in found.items():
        if len(evidence.shown) != 1 and (chosen := reader.settings["decimal_mark"]):
            marks[column] = chosen
            continue
        shown = evidence.shown or (anywhere if len(anywhere) == 1 else {})
        marks[column] = _settle(Evidence(shown, evidence.ambiguous), "decimal_mark", list(readings), input_name)
    return marks


def _gather(texts: str, tidied: str, readings: Mapping[str, str], ambiguous: str, reader: Reader) -> Evidence:
    examples = (f"min(written) filter ({matches('tidied', pattern)})" for pattern in (*readings.values(), ambiguous))
    [(*shown, either)] = reader.rows(f"select {', '.join(examples)} from (select *, {tidied} as tidied from ({texts}))")
    return Evidence({reading: example for reading, example in zip(readings, shown, strict=True) if example}, either)


def _settle(evidence: Evidence, setting: str, readings: list[str], input_name: str) -> str:
    remedy = f"endcap_{setting} to {' or '.join(readings)}"
    if len(evidence.shown) > 1:
        first, second = evidence.shown.values()
        raise InputError(f'{input_name} mixes two spellings, "{first}" and "{second}". Use one, or set {remedy}.')
    if evidence.ambiguous and not evidence.shown:
        raise InputError(
            f'"{evidence.ambiguous}" in {input_name} can be read in two ways, and no other row shows which. '
            f"Set {remedy}."
        )
    return next(iter(evidence.shown), readings[0])
