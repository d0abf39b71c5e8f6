"""Differences between the arms of a randomised experiment, with 95% intervals. Each takes numbers or columns."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from endcap.intervals import wilson_interval


class Mean(NamedTuple):
    value: Any
    variance: Any  # of the mean, not of one unit
    size: Any


class Difference(NamedTuple):
    value: Any
    low: Any
    high: Any


def newcombe(rate: Any, size: Any, control_rate: Any, control_size: Any) -> Difference:
    """Of two shares: Newcombe's (1998) hybrid score interval, which holds where few or none convert."""
    (low, high), (control_low, control_high) = wilson_interval(rate, size), wilson_interval(control_rate, control_size)
    value = rate - control_rate
    below, above = np.hypot(rate - low, control_high - control_rate), np.hypot(high - rate, control_rate - control_low)
    return Difference(value, value - below, value + above)


def welch(arm: Mean, control: Mean) -> Difference:
    value, error, degrees = _welch_terms(arm, control)
    margin = stdtrit(degrees, 0.975) * error
    return Difference(value, value - margin, value + margin)


def welch_p_value(arm: Mean, control: Mean) -> Any:
    """Two-sided."""
    value, error, degrees = _welch_terms(arm, control)
    return 2 * stdtr(degrees, -abs(value) / error)


def _welch_terms(arm: Mean, control: Mean) -> tuple[Any, Any, Any]:
    total = arm.variance + control.variance
    degrees = total**2 / sum(each.variance**2 / (each.size - 1) for each in (arm, control))
    return arm.value - control.value, np.sqrt(total), degrees
