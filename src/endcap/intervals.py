"""95% intervals that several methods use."""

from typing import Any

import numpy as np
from scipy.special import ndtri

Z = ndtri(0.975)


def wilson_interval(share: Any, size: Any) -> tuple[Any, Any]:
    """Wilson's (1927) score interval, for numbers or for columns of them."""

    def low(p: Any) -> Any:
        # The smaller root as the product of the roots over the larger, which is exactly 0 at 0 and never negative.
        pull = Z**2 / size
        return p**2 / (p + pull / 2 + np.sqrt(pull * p * (1 - p) + pull**2 / 4))

    return low(share), 1 - low(1 - share)
