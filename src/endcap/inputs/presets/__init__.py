"""Known exports. A preset reads the export that one input points at, and gives a query for each input that it fills."""

from collections.abc import Mapping
from dataclasses import replace

from endcap.errors import InputError
from endcap.inputs.layout import Part, Reader
from endcap.inputs.presets import ga4, shopify, square
from endcap.inputs.reading import read
from endcap.inputs.selecting import TRACKING
from endcap.inputs.sources import Source

PRESETS = {"shopify": shopify, "square": square, "ga4": ga4}


def parts_by_input(sources: Mapping[str, Source], reader: Reader) -> dict[str, Part]:
    """An input that the user has set stays theirs, unless it is the export."""
    parts: dict[str, Part] = {}
    for name, preset in PRESETS.items():
        if name not in reader.settings["presets"]:
            continue
        layout = replace(preset.LAYOUT, preset=name)
        if layout.name not in sources:
            raise InputError(f"the {name} preset reads endcap_{layout.name}. Point that at the export.")
        export = reader.stored(read(sources[layout.name].parts(layout, reader), layout, reader).query)
        for input_name, query in preset.queries(export, set(sources), reader).items():
            if input_name not in parts and (input_name == layout.name or input_name not in sources):
                parts[input_name] = _part(f"the {name} preset", query, reader)
    return parts


def _part(label: str, query: str, reader: Reader) -> Part:
    """A preset's query has those of the tracking columns that it has something to say in."""
    tracking = ", ".join(f"null::{kind} as {name}" for name, kind in TRACKING.items())
    rows = reader.stored(f"from ({query}) union all by name select {tracking} where false")
    return Part(label, rows, [each for each in reader.columns_of(rows) if each.name not in TRACKING], is_tracked=True)
