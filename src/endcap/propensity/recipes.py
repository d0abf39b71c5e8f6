"""The models that are tried for a question, and the plain rules that they must beat."""

from dataclasses import dataclass

from endcap.propensity import features
from endcap.propensity.learners import THESIS_LEARNERS, Learner, as_given, boosting, forest, logistic, reversed_order

DEFAULT_MODEL = "blend"


@dataclass(frozen=True)
class Recipe:
    """A model is the mean log-odds of its learners."""

    learners: tuple[Learner, ...]
    features: list[str]


@dataclass(frozen=True)
class Question:
    recipes: dict[str, Recipe]
    baselines: tuple[str, ...]  # the first is the one that the others are measured against
    candidates: tuple[str, ...]  # compared on the validation windows
    tested: tuple[str, ...]  # beside the model in use


VISITORS = Question(
    {
        "blend": Recipe((logistic, forest), features.DEFAULT),
        "logistic": Recipe((logistic,), features.DEFAULT),
        "forest": Recipe((forest,), features.DEFAULT),
        "boosting": Recipe((boosting,), features.DEFAULT),
        "most_active": Recipe((as_given,), ["actions"]),
        "most_recent": Recipe((reversed_order,), ["days_since_action"]),
        **{name: Recipe((learner,), features.THESIS_ALL) for name, learner in THESIS_LEARNERS.items()},
    },
    baselines=("most_active", "most_recent"),
    candidates=("blend", "logistic", "forest", "boosting"),
    tested=("blend", "logistic", "forest", "thesis_naive_bayes", "thesis_bayes_net"),
)
