"""Rules of thumb for the width of a kernel (chapter: section 3.6)."""

import math

import numpy as np

from .._support import checks
from .._support.types import Table

RULES = {"silverman": lambda m, n: m * (n + 2) / 4, "scott": lambda m, n: m}


def bandwidth_by_rule(X: Table, rule: str = "silverman") -> float:
    """A kernel's bandwidth, in the data's own unit, from their standard deviation s.

        "silverman"    s (4 / ((n + 2) m))^(1 / (n + 4)), the best if m is large and p Gaussian
        "scott"        s (1 / m)^(1 / (n + 4))

    s² is the mean of the features' variances, so scale unlike features first.

    >>> round(bandwidth_by_rule([[10], [20], [30]]), 3)
    8.503
    """
    size = checks.choice(rule, RULES, "The bandwidth rule")
    points = checks.numbers(X)
    m, n = points.shape
    unit = np.ptp(points, axis=0).max()  # measuring in this unit keeps the squares within a float
    if unit == 0:
        raise ValueError(
            f"A bandwidth rule needs examples that differ, but the {m} sample(s) lie at one point. "
            "Give the bandwidth as a number."
        )
    variances = np.var((points - points[0]) / unit, axis=0, ddof=1)
    s = unit * math.sqrt(variances.mean())
    return float(s * size(m, n) ** (-1 / (n + 4)))
