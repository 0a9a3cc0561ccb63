"""Confidence intervals that hold for few games, and for awards that seldom pay."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# How often an interval may miss the long-run figure.
_RISK = 0.05


class Interval(NamedTuple):
    """The long-run figure is within ``margin`` of ``value``, 19 times in 20."""

    value: float
    margin: float

    @property
    def excludes_zero(self) -> bool:
        return abs(self.value) > self.margin


def standard_error(values: Floats) -> float:
    """That of their mean. It is exactly 0 if they never vary."""
    return float(values.std(ddof=1)) / math.sqrt(len(values)) if np.ptp(values) else 0.0


def mean_interval(by_game: NDArray[Any], *, among: int = 1, groups: int = 1) -> Interval:
    """Student's interval, widened by Johnson's correction for skew.

    It holds together with the others that it is ``among``, by Bonferroni's correction. The values
    come from ``groups`` in turn, and if those differ by more than chance, that sets the error.
    """
    values = by_game.astype(float)
    mean, error = float(values.mean()), standard_error(values)
    if not error:
        return Interval(mean, 0)
    if groups > 1:
        group_means = np.array([values[group::groups].mean() for group in range(groups)])
        error = max(error, standard_error(group_means))
    quantile = _student_quantile(1 - _RISK / among / 2, len(values) - 1)
    skewness = float((((values - mean) / values.std()) ** 3).mean())
    for_skew = abs(skewness) * (2 * quantile**2 + 1) / (6 * math.sqrt(len(values)))
    return Interval(mean, (quantile + for_skew) * error)


def rate_interval(rate: float, games: int) -> Interval:
    """Out to the far end of Wilson's interval, so that what never happened is not ruled out."""
    z = NormalDist().inv_cdf(1 - _RISK / 2)
    centre = (rate * games + z**2 / 2) / (games + z**2)
    half_width = z * math.sqrt(games * rate * (1 - rate) + z**2 / 4) / (games + z**2)
    return Interval(rate, abs(centre - rate) + half_width)


def _student_quantile(chance: float, degrees_of_freedom: int) -> float:
    """The Cornish–Fisher expansion, which is close from about nine degrees of freedom."""
    z = NormalDist().inv_cdf(chance)
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    return z + first / degrees_of_freedom + second / degrees_of_freedom**2
