"""Turns the command's options into dbt vars."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from endcap import postgres
from endcap.command.project import PROJECT
from endcap.errors import InputError


class SettingsLoader(yaml.SafeLoader):
    """YAML in which ids such as 007 and 1.10, and dates, stay as they are written."""


def _as_written(loader: SettingsLoader, node: yaml.ScalarNode) -> int | float | str:
    text = node.value
    if re.fullmatch(r"-?(0|[1-9]\d*)", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?(0?\.\d+|[1-9]\d*\.(0|\d*[1-9]))", text) else text


for _tag in ("int", "float", "timestamp"):
    SettingsLoader.add_constructor(f"tag:yaml.org,2002:{_tag}", _as_written)


def gather(
    file: Path | None, options: Mapping[str, Any], assignments: Iterable[str], maps: Iterable[str]
) -> dict[str, Any]:
    """Settings without their prefix. The command line overrides the file."""
    written = parse(file.read_bytes(), str(file)) if file else None
    if not isinstance(written, dict | None):
        raise InputError(f"{file} must hold settings by name, as in `pair_min_baskets: 1`.")
    settings = {str(name).removeprefix("endcap_"): value for name, value in (written or {}).items()}
    settings |= {name: value for name, value in options.items() if value}

    for assignment in assignments:
        name, value = split(assignment, "=", "--set NAME=VALUE")
        settings[name.removeprefix("endcap_")] = parse(value, f"--set {name}")
    for name in number_settings() & settings.keys():
        if isinstance(settings[name], str) and re.fullmatch(r"\+?\d*\.?\d+([eE]-?\d+)?", settings[name]):
            number = float(settings[name])
            settings[name] = int(number) if number.is_integer() else number
    for value in settings.values():
        if isinstance(value, str) and postgres.URL.match(value):
            postgres.check_url(value)
    for mapping in maps:
        # Nothing after the sign says that the input has no such column, whatever its headers suggest.
        target, headers = (
            (mapping[:-1], "") if mapping.endswith("=") else split(mapping, "=", "--map INPUT.COLUMN=YOUR_COLUMN")
        )
        input_name, column = split(target, ".", "--map INPUT.COLUMN=YOUR_COLUMN")
        parts = [int(part) if part.isdecimal() else part for part in headers.split(",") if part]
        try:
            settings["columns"] = settings.get("columns") or {}
            settings["columns"][input_name] = (settings["columns"].get(input_name) or {}) | {column: parts}
        except (AttributeError, TypeError):
            raise InputError("columns must name inputs, then columns: {transactions: {basket_id: No}}.") from None
    return settings


def number_settings() -> set[str]:
    """For these, 1.50 is a number. Anywhere else it may be an id."""
    [model] = yaml.load((PROJECT / "models/staging/_settings.yml").read_bytes(), SettingsLoader)["models"]
    return {name for name, rule in model["config"]["meta"]["rules"].items() if rule["type"] in ("number", "integer")}


def as_vars(settings: Mapping[str, Any]) -> dict[str, Any]:
    """dbt renders a text var as Jinja, which a path must escape."""
    return {
        f"endcap_{name}": re.sub(r"\{(?=[{%#])", "{{ '{' }}", value) if isinstance(value, str) else value
        for name, value in settings.items()
    }


def parse(text: str | bytes, where: str) -> Any:
    try:
        return yaml.load(text, SettingsLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{where} is not valid YAML: {' '.join(str(error).split())}") from None


def split(text: str, mark: str, form: str) -> tuple[str, str]:
    left, _, right = text.partition(mark)
    if not (left and right):
        raise InputError(f"{text} is not of the form {form}.")
    return left.strip(), right
