"""The settings that the next-purchase models read."""

from dataclasses import dataclass, fields
from typing import Any, Self

LISTS = ("next_basket", "buy_again", "discover")
DEPTH = 50  # every model ranks this far; the longest list, and the depth to which AUC is measured


@dataclass(frozen=True)
class Options:
    model: str
    list_length: int
    serendipity: int
    neighbours: int
    min_repurchase_score: float
    due_days: int

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        return cls(**{field.name: settings[f"next_{field.name}"] for field in fields(cls)})
