"""The bundled dbt project, and what its YAML says of each mart."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

PACKAGE = Path(__file__).parents[1]
# A wheel carries the project inside the package; a checkout has it at the top.
PROJECT = PACKAGE / "dbt_project" if (PACKAGE / "dbt_project").is_dir() else PACKAGE.parents[1]


@dataclass(frozen=True)
class Mart:
    description: str
    columns: dict[str, str]  # each one's description
    types: dict[str, str]
    key: list[str]  # empty if it has none


@cache
def marts() -> dict[str, Mart]:
    models = [
        model
        for path in PROJECT.glob("models/*/marts/*.yml")
        for model in yaml.load(path.read_bytes(), yaml.CSafeLoader).get("models", [])
    ]
    return {
        model["name"]: Mart(
            model["description"].strip(),
            {each["name"]: each["description"].strip() for each in model["columns"]},
            {each["name"]: each["data_type"] for each in model["columns"]},
            _key(model),
        )
        for model in models
    }


def _key(model: dict[str, Any]) -> list[str]:
    asserted = (
        test.get("endcap.asserts", {}).get("arguments", {}).get("unique") for test in model.get("data_tests", [])
    )
    constrained = [each["name"] for each in model["columns"] if {"type": "primary_key"} in each.get("constraints", [])]
    return next((keys[0] for keys in asserted if keys), constrained)
