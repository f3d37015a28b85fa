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
from ._blocks import CACHE, SMALL_PRODUCT, THREADS, blocks, run
from ._support import checks
from ._support.estimator import Predictor
from ._support.types import Bools, Column, Floats, Table
from .distances import euclidean
from .least_squares import Polynomial, fit_polynomial, terms
from .neighbors import TIE, kth_smallest
from .scaling import StdScaler
from .weighting import WeightsLike

MAX_TERMS = 500
MAX_CELLS = 2**22  # in a table made from the examples that is wider than they are
WELL_POSED = 1e-6  # equations with no smaller eigenvalue lose at most about 7 of their 16 digits


@dataclass(frozen=True)
class Tricube:
    """Weights that fall to 0 at the distance of the nearest `span` of the examples.

    If no example lies inside that distance, those that lie at it count equally.

    >>> Tricube(span=0.75)([0, 1, 2, 3]).round(3)
    array([1.  , 0.67, 0.  , 0.  ])
    """

    span: float

    def __post_init__(self) -> None:
        if not isinstance(self.span, Real) or not 0 < self.span <= 1:
            raise ValueError(f"span must be a share, above 0 and at most 1; got {self.span!r}.")

    def __call__(self, distances: Any) -> Floats:
        d = np.array(distances, dtype=float, ndmin=2, copy=None)
        k = max(1, int(self.span * d.shape[1] * (1 + TIE)))  # in floats, 0.29 × 100 < 29
        radius = kth_smallest(d, k)[:, None]
        inside = d < radius / (1 + TIE)
        ratio = np.minimum(d, radius) / np.where(radius > 0, radius, 1)
        w = (1 - ratio * ratio * ratio) * inside
        w *= w * w
        empty = ~inside.any(axis=1)
        w[empty] = d[empty] <= radius[empty] * (1 + TIE)
        return w.reshape(np.shape(distances))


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
        self._note_flat(y)
        self._weigh, self._degree = self._checked_weights(), self._checked_degree(*rows.shape)
        self.X_, self.y_ = np.array(rows, order="F"), targets.copy()
        self._equations = NormalEquations(self.X_, self.y_, self._degree)
        self._note_columns(X, rows)
        return self

    def fit_at(self, query: Any) -> Polynomial:
        """The polynomial fitted for one query. Its value there is the prediction."""
        q = self._read(checks.one_example(query))
        w = self._weigh(euclidean.all_pairs(q, self.X_))[0]
        return fit_polynomial(self.X_, self.y_, w, self._degree)

    def predict(self, Q: Table) -> Floats:
        """For each query q, the value at q of `fit_at(q)`, by a shortcut where that is safe."""
        Q = self._read(Q)
        predicted = np.empty(len(Q))

        def weights(some: Floats) -> Floats:
            return self._weigh(euclidean.all_pairs(some, self.X_))

        def answer(block: slice) -> None:
            part = Q[block]
            pieces = blocks(len(part), at_once)
            sums = np.concatenate([self._equations.sums(weights(part[p])) for p in pieces])
            predicted[block] = self._equations.solve(sums, part)

        count, (at_once, threads) = len(self._equations.T), self._equations.pace()
        run(answer, blocks(len(Q), min(256, 4 * CACHE // count**2)), threads)
        for i in np.flatnonzero(~np.isfinite(predicted)):
            predicted[i] = self.fit_at(Q[i])(Q[i : i + 1])[0]
        return predicted

    def _read(self, Q: Table) -> Floats:
        self._require_fit()
        return self._match_columns(Q, checks.numbers(Q, "Q"))

    def _checked_weights(self) -> weighting.Weights:
        if self.weights is None:
            return Tricube(0.75 if self.span is None else self.span)
        if self.span is not None:
            raise ValueError("Give either weights or span, not both: a span sets the weights.")
        return weighting.resolve(self.weights)

    def _checked_degree(self, m: int, n: int) -> int:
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
        return degree


class NormalEquations:
    """The shortcut. The best coefficients b solve (sum of w t tᵀ) b = sum of w t y.

    With the terms t measured from one origin for all queries, only w depends on the query, so
    one matrix product gives every sum for a block of queries. The price is lost digits where the
    weighted examples barely determine b. There the answer is NaN, which means "ask `fit_at`".
    """

    def __init__(self, X: Floats, y: Floats, degree: int) -> None:
        self.scaler, self.degree = StdScaler().fit(X), degree
        self.T = terms(self.scaler.transform(X), degree)
        self.level = np.median(y)
        self.both = np.vstack([self.T, y - self.level])
        small = len(self.T) * self.both.size <= MAX_CELLS
        self.products = (self.T[:, None] * self.both).reshape(-1, len(y)) if small else None

    def pace(self) -> tuple[int, int]:
        """How many queries go into one matrix product, and how many threads make products.

        NumPy spreads a large product over threads of its own. They wait for each other every time,
        which is slow on a busy computer. So make products either too small for that, or few.
        """
        if self.products is None:
            return 32 * CACHE // self.T.size, 1
        if len(self.T) > 6:
            return 16 * CACHE // self.T.shape[1], 1
        return SMALL_PRODUCT // self.products.size, THREADS

    def sums(self, W: Floats) -> Floats:
        """For each row of weights, the matrix of the equations, with their right side last."""
        with np.errstate(over="ignore", invalid="ignore"):
            if self.products is None:
                sums = (W[:, None] * self.T).reshape(-1, W.shape[1]) @ self.both.T
            else:
                sums = W @ self.products.T
        return sums.reshape(len(W), len(self.T), -1)

    def solve(self, sums: Floats, Q: Floats) -> Floats:
        """Each query's polynomial, at that query."""
        squares = np.einsum("qjj->qj", sums[:, :, :-1])
        sizes = np.sqrt(np.maximum(squares, WELL_POSED * squares[:, :1]))  # less may be rounding
        matrices = sums[:, :, :-1] / sizes[:, :, None] / sizes[:, None, :]
        safe = _well_posed(matrices)
        b = np.full(sizes.shape, np.nan)
        with np.errstate(over="ignore", invalid="ignore"):
            right = sums[safe, :, -1:] / sizes[safe, :, None]
            b[safe] = np.linalg.solve(matrices[safe], right)[:, :, 0] / sizes[safe]
            return self.level + (b * terms(self.scaler.transform(Q), self.degree).T).sum(axis=1)


def _well_posed(matrices: Floats) -> Bools:
    """Which matrices have no eigenvalue as small as WELL_POSED? Usually all, and that is quicker
    to check: a Cholesky factor exists only if every eigenvalue is positive."""
    try:
        factors = np.linalg.cholesky(matrices - WELL_POSED * np.eye(matrices.shape[1]))
    except np.linalg.LinAlgError:
        return np.linalg.eigvalsh(matrices)[:, 0] > WELL_POSED
    return np.isfinite(factors).all(axis=(1, 2))
