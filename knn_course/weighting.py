"""How much each neighbor counts (lecture: "Which value for k?"; chapter: section 3.3).

    uniform        w = 1
    inverse        w = 1 / d
    Gaussian(C)    w = exp(-d² / C)

A weight function maps distances, one row per query, to weights of the same shape. Only the ratios
within a row matter, so each row is scaled to give its nearest neighbor weight 1. That is what
keeps 1/d from dividing by zero, and the Gaussian from rounding every weight to zero.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._support import checks
from ._support.types import Floats

Weights = Callable[[Floats], Floats]
WeightsLike = str | Weights


def uniform(distances: Any) -> Floats:
    """Every neighbor counts the same."""
    return np.ones(np.shape(distances))


def inverse(distances: Any) -> Floats:
    """Weights in proportion to 1/d. Neighbors at distance 0, if any, share all the weight.

    >>> inverse([2, 4, 8]), inverse([0, 0, 1])
    (array([1.  , 0.5 , 0.25]), array([1., 1., 0.]))
    """
    d = np.asarray(distances, dtype=float)
    return np.divide(d.min(axis=-1, keepdims=True), d, out=np.ones_like(d), where=d > 0)


@dataclass(frozen=True)
class Gaussian:
    """Weights in proportion to exp(-d²/C). A larger C listens to a wider neighborhood.

    >>> Gaussian(C=1)([0, 1, 2]).round(3)
    array([1.   , 0.368, 0.018])
    """

    C: float

    def __post_init__(self) -> None:
        checks.positive(self.C, "The bandwidth C")

    def __call__(self, distances: Any) -> Floats:
        d = np.asarray(distances, dtype=float)
        least = d.min(axis=-1, keepdims=True)
        with np.errstate(over="ignore"):
            exponent = least - d
            exponent *= least + d  # least² - d², without squaring either
            exponent /= self.C
        return np.exp(exponent, out=exponent)


@dataclass(frozen=True)
class Custom:
    """A user's weight function, with its results checked. Infinite weights share everything."""

    function: Weights

    def __call__(self, distances: Floats) -> Floats:
        try:
            with np.errstate(divide="ignore"):  # lambda d: 1 / d is fine at d = 0
                w = np.asarray(self.function(distances.copy()), dtype=float)
        except (TypeError, ValueError) as error:
            error.add_note(
                "weights gets an array of distances: use np.exp, not math.exp, and so on."
            )
            raise
        if w.shape != distances.shape:
            raise ValueError(f"weights returned shape {w.shape} for distances {distances.shape}.")
        if not (w >= 0).all():
            raise ValueError(f"weights returned {w[~(w >= 0)][0]}; a weight must be 0 or more.")
        top = w.max(axis=-1, keepdims=True)
        if not top.all():
            raise ValueError(
                "weights gave 0 to every neighbor of a query, so nothing can be predicted. "
                "Widen the function, or use weighting.Gaussian, which never does that."
            )
        return np.divide(w, top, out=np.ones_like(w), where=w < top)


WEIGHTS: dict[str, Weights] = {"uniform": uniform, "inverse": inverse}


def resolve(weights: WeightsLike) -> Weights:
    """The weight function that a name or a user's function stands for."""
    if isinstance(weights, type):
        raise TypeError(f"Pass weights, not their class: write {weights.__name__}(...).")
    if isinstance(weights, Gaussian | Custom) or weights is uniform or weights is inverse:
        return weights
    if callable(weights):
        return Custom(weights)
    return checks.choice(weights, WEIGHTS, "weights", ", Gaussian(C) or a function of distances")
