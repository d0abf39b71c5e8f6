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
    scores_variants: bool

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        own = {name.removeprefix("next_"): value for name, value in settings.items() if name.startswith("next_")}
        own["scores_variants"] = settings["score_variants"]
        return cls(**{field.name: own[field.name] for field in fields(cls)})
