"""The columns of the feature table, grouped as the models and the explanations use them."""


def _step(name: str) -> list[str]:
    return [f"{name}s", f"{name}s_decayed_6h", f"{name}s_decayed_1d", f"{name}s_decayed_4d", f"days_since_{name}"]


def _recent(name: str) -> list[str]:
    return [f"{name}s_{hours}h" for hours in (24, 48, 72)]


def _open(name: str) -> list[str]:
    return [f"open_{name}s", f"open_{name}s_decayed_4d"]


def clock(name: str) -> list[str]:
    return [f"{name}s_hour_{hour}" for hour in range(24)] + [f"{name}s_weekday_{day}" for day in range(7)]


# Features within a signal move together, so reasons and importance speak of signals.
SIGNALS = {
    "recent activity": _step("action"),
    "repeat visits": ["visits", "visits_decayed_4d", "active_days", "active_half_hours", "days_first_to_last"],
    "product views": [*_step("view"), *_open("view")],
    "category browsing": [*_step("category_view"), "categories"],
    "cart": [*_step("cart"), *_open("cart")],
    "checkout": [*_step("checkout"), *_open("checkout")],
    "purchases": [*_step("purchase"), "purchase_days", "days_since_any_purchase"],
    "earlier visits": ["earlier_actions", "earlier_visits", "earlier_carts"],
}
DEFAULT = [feature for features in SIGNALS.values() for feature in features]

THESIS_TOTALS = ["views", "carts", "categories", "actions"]
THESIS_RECENT = [*THESIS_TOTALS, *_recent("view"), *_recent("cart")]
THESIS_ALL = [*THESIS_RECENT, *clock("view"), *clock("cart")]

ALL = list(dict.fromkeys([*DEFAULT, *THESIS_ALL]))


def signal_of(feature: str) -> str:
    """The signal that a feature belongs to. The thesis's counts by time go with the action they count."""
    for signal, features in SIGNALS.items():
        if feature in features:
            return signal
    return "cart" if feature.startswith("carts") else "product views"
