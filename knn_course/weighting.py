"""How much each neighbor counts (lecture: "Which value for k?"; chapter: section 3.3).

    uniform        w = 1
    inverse        w = 1 / d
    Gaussian(C)    w = exp(-d² / C)

A weight function gets an array of distances, with a row for each query and a column for each of
its neighbors, nearest first. It returns weights of the same shape. To add your own, write such a
function. Keep the queries apart: the farthest neighbor of each is `d[:, -1:]`, and not `d.max()`.

>>> from knn_course import KNNRegressor
>>> def by_share_of_farthest(d):
...     return 2 - d / d[:, -1:]
>>> KNNRegressor(k=2, weights=by_share_of_farthest).fit([[1], [2]], [10, 20]).predict([[0]])
array([14.])

Only the ratios within a row affect a prediction. So the functions below divide each row by the
weight of its nearest neighbor, which keeps the numbers from growing too large or too small.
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
    d = checks.distances(distances)
    nearest = d.min(axis=-1, keepdims=True)
    with np.errstate(invalid="ignore"):  # 0 / 0 is replaced in the last line
        weights = nearest / d  # 1/d, divided by 1/nearest
    return np.where(d == 0, 1.0, weights)


@dataclass(frozen=True)
class Gaussian:
    """Weights in proportion to exp(-d²/C). A larger C listens to a wider neighborhood.

    >>> Gaussian(C=1)([0, 1, 2]).round(3)
    array([1.   , 0.368, 0.018])
    """

    C: float

    def __call__(self, distances: Any) -> Floats:
        d = checks.distances(distances)
        nearest = d.min(axis=-1, keepdims=True)
        with np.errstate(over="ignore"):  # an overflow gives exp(-inf) = 0, which is right
            excess = (d - nearest) * (d + nearest)  # d² - nearest², without squaring either
            return np.exp(excess / -self.C)  # exp(-d²/C), divided by exp(-nearest²/C)

    def __post_init__(self) -> None:
        """Check the setting."""
        checks.positive(self.C, "The bandwidth C")


WEIGHTS: dict[str, Weights] = {"uniform": uniform, "inverse": inverse}


def resolve(weights: WeightsLike) -> Weights:
    """The weight function that a name, or a function of your own, stands for."""
    if isinstance(weights, type):
        raise TypeError(f"Pass weights, not their class: write {weights.__name__}(...).")
    if isinstance(weights, str) or not callable(weights):
        others = ", Gaussian(C) or a function of distances"
        weights = checks.choice(weights, WEIGHTS, "weights", others)
    if weights is uniform or weights is inverse or type(weights) in (Gaussian, Custom):
        return weights
    return Custom(weights)


@dataclass(frozen=True)
class Custom:
    """Your own weight function, with its results checked. Infinite weights share everything."""

    function: Weights

    def __call__(self, distances: Floats) -> Floats:
        try:
            with np.errstate(divide="ignore"):  # lambda d: 1 / d is fine at d = 0
                w = np.asarray(self.function(distances.copy()), dtype=float)
        except (TypeError, ValueError) as error:
            error.add_note(
                f"weights gets an array of distances, here of shape {distances.shape}, with a row "
                "for each query. It must work on that whole array, as NumPy's functions do."
            )
            raise
        if w.shape != distances.shape:
            raise ValueError(f"weights returned shape {w.shape} for distances {distances.shape}.")
        if np.isnan(w).any():
            raise ValueError("weights returned nan. Did it divide 0 by 0 at a distance of 0?")
        if w.min() < 0:
            raise ValueError(f"weights returned {w.min()}; a weight must be 0 or more.")
        largest = w.max(axis=-1, keepdims=True)
        if not largest.all():
            raise ValueError(
                "weights gave 0 to every neighbor of a query, so nothing can be predicted. "
                "Widen the function, or use weighting.Gaussian, which never does that."
            )
        with np.errstate(invalid="ignore"):  # inf / inf is replaced by 1
            return np.where(w == largest, 1.0, w / largest)
