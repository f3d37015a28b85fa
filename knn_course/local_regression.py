"""A new least-squares fit for every query (lecture: "Locally Weighted Regression").

To predict at q: weigh each example by its Euclidean distance d from q, fit a polynomial to the
weighted examples, and read off its value at q. Degree 0 gives the weighted mean of the chapter's
section 3.3, degree 1 a line or a plane, and degree 2 a parabola. The weights are one of

    Gaussian(C)    w = exp(-d² / C)                        the same width everywhere
    a span         w = (1 - (d/r)³)³ if d < r, else 0      the width r adapts to the data

where r is the distance to the k-th nearest example, and k = span × m, rounded down. The second
is the tricube weight of R's `loess`. `least_squares` has the rule for a singular fit.
"""

from dataclasses import dataclass
from math import comb
from numbers import Real
from typing import Any, Self

import numpy as np

from . import weighting
from ._support import checks
from ._support.estimator import Predictor
from ._support.types import Column, Floats, Table
from ._support.workload import with_shortcut
from .distances import euclidean
from .least_squares import Polynomial, fit_polynomial
from .neighbors import TIE
from .weighting import WeightsLike

MAX_TERMS = 500
MAX_CELLS = 2**22  # terms × examples, at degree 2


class LocalRegression(Predictor):
    """Locally weighted regression of `degree` 0, 1 or 2.

    Give either `weights`, such as Gaussian(C), or a `span`; with neither, the span is 0.75.
    Features are used in the units given, so wrap the model in `Scaled` if those differ.

    >>> X, y = [[0], [1], [2], [3]], [1, 3, 5, 7]
    >>> LocalRegression(weighting.Gaussian(C=2)).fit(X, y).predict([[1.5], [10]]).round(6)
    array([ 4., 21.])
    """

    _estimator_type = "regressor"

    def __init__(
        self, weights: WeightsLike | None = None, degree: int = 1, span: float | None = None
    ) -> None:
        self.weights = weights
        self.degree = degree
        self.span = span

    def fit(self, X: Table, y: Column) -> Self:
        """Remember the examples. The real fitting waits for a query."""
        rows = checks.numbers(X)
        targets = checks.quantities(y, len(rows))
        self._check_degree(*rows.shape)
        self.weigh_ = self._weight_function()
        self.X_ = rows.copy(order="F")
        self.y_ = targets.copy()
        self._note_fit(X, rows, y)
        return self

    def fit_at(self, query: Any) -> Polynomial:
        """The polynomial fitted for one query. Its value there is the prediction."""
        q = self._read(checks.one_example(query))
        distances = euclidean.all_pairs(q, self.X_)
        (weights,) = self.weigh_(distances)
        return fit_polynomial(self.X_, self.y_, weights, self.degree)

    @with_shortcut  # checks Q; for very many queries, `fast/` solves the same fits together
    def predict(self, Q: Table) -> Floats:
        """For each query, fit a polynomial there, and read off its value."""
        predictions = np.empty(len(Q))
        for i, q in enumerate(Q):
            polynomial = self.fit_at(q)
            predictions[i] = polynomial([q]).item()
        return predictions

    def _weight_function(self) -> weighting.Weights:
        if self.weights is None:
            return Tricube(0.75 if self.span is None else self.span)
        if self.span is not None:
            raise ValueError("Give either weights or span, not both: a span sets the weights.")
        return self.weights if type(self.weights) is Tricube else weighting.resolve(self.weights)

    def _check_degree(self, m: int, n: int) -> None:
        degree = checks.whole_number(self.degree, "degree", least=0)
        if degree > 2:
            raise ValueError(f"degree must be 0, 1 or 2; got {degree}.")
        count = comb(n + degree, degree)
        if count > MAX_TERMS or (degree == 2 and m * count > MAX_CELLS):
            raise ValueError(
                f"Degree {degree} in {n} features has {count} terms. The limit is {MAX_TERMS}, and "
                f"at degree 2, {MAX_CELLS:,} for terms × examples. Lower the degree, or use fewer "
                "features."
            )


@dataclass(frozen=True)
class Tricube:
    """Weights that fall to 0 at the distance of the nearest `span` of the examples.

    If no example lies inside that distance, those that lie at it count equally.

    >>> Tricube(span=0.75)([0, 1, 2, 3]).round(3)
    array([1.  , 0.67, 0.  , 0.  ])
    """

    span: float

    def __call__(self, distances: Any) -> Floats:
        d = checks.distances(distances)
        m = d.shape[-1]
        k = max(1, int(self.span * m * (1 + TIE)))  # in floats, 0.29 × 100 < 29
        radius = np.partition(d, k - 1, axis=-1)[..., [k - 1]]

        inside = d < radius / (1 + TIE)
        ratio = np.minimum(d, radius) / np.where(radius > 0, radius, 1)
        root = (1 - ratio * ratio * ratio) * inside
        weights = root * root * root

        nobody_inside = ~inside.any(axis=-1)
        weights[nobody_inside] = d[nobody_inside] <= radius[nobody_inside] * (1 + TIE)
        return weights

    def __post_init__(self) -> None:
        """Check the setting."""
        if not isinstance(self.span, Real) or not 0 < self.span <= 1:
            raise ValueError(f"span must be a share, above 0 and at most 1; got {self.span!r}.")
