"""The round Gaussian in n dimensions, from which mixtures and kernel methods are built.

Its density is

    p(x) = exp(-z² / 2) / volume,    z = |x - center| / sd,    volume = (sd sqrt(2 pi))^n
"""

import math
from typing import Any

import numpy as np

from ._support.types import Floats

FARTHEST = 1e150  # in standard deviations: the square of this still fits in a float


def in_units(distances: Floats, sd: Any) -> Floats:
    """z: the distances in standard deviations, capped at FARTHEST."""
    with np.errstate(over="ignore"):
        return np.minimum(distances / sd, FARTHEST)


def log_gaussian_volume(sd: Any, n: int) -> Any:
    """The logarithm of the integral of exp(-z²/2).

    >>> print(np.exp(log_gaussian_volume(1, n=2)).round(4))
    6.2832
    """
    return n * (np.log(sd) + math.log(2 * math.pi) / 2)
