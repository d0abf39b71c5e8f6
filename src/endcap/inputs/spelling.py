"""Settles, over all of a column's rows, whether 03/08/19 is day first and whether 1,234 has a decimal comma.

Where the data fits both readings, or neither, the run stops and names the setting.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from endcap.errors import InputError
from endcap.inputs import numbers, times
from endcap.inputs.layout import Reader
from endcap.sql import matches


@dataclass(frozen=True)
class Evidence:
    shown: dict[str, str]  # an example for each reading that some value fits alone
    ambiguous: str | None  # an example that fits both


def date_order(texts: str, input_name: str, reader: Reader) -> str:
    """`texts` is a query for a column's distinct values as `written`."""
    readings = {"day_first": times.DAY_FIRST, "month_first": times.MONTH_FIRST}
    if chosen := reader.settings["date_order"]:
        return chosen
    texts = f"from ({texts}) where not {matches('written', '^[0-9]{4}-')}"
    evidence = _gather(texts, times.tidied("written"), readings, times.EITHER_FIRST, reader)
    return _settle(evidence, "date_order", list(readings), input_name)


def decimal_marks(texts: Mapping[str, str], input_name: str, reader: Reader) -> dict[str, str]:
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
