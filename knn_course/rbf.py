"""Radial basis function networks: a sum of bumps (lecture: "Locally Weighted Regression").

    f(q) = mean(y) + sum over j of a_j exp(-d(q, c_j)² / C)

Each center c_j carries a Gaussian bump, and `fit` chooses the heights a_j by least squares, once
and for all queries. With a center on every example there are as many heights as equations, so f
passes through every example: it *interpolates*. With fewer centers it smooths, and the examples
can be thrown away. Far from every center, f is the mean of y.
"""

import warnings
from collections.abc import Iterator
from numbers import Real
from typing import Self

import numpy as np

from ._blocks import CACHE, blocks
from ._support import checks
from ._support.estimator import Predictor
from ._support.types import Column, Floats, Seed, Table
from .distances import euclidean
from .search import nearest

MAX_CENTERS = 1500  # fitting holds a few matrices of centers × centers, and takes centers³ steps
LEAST_RIDGE = 1e-18


class InterpolationWarning(UserWarning):
    """A network that should pass through every example does not."""


class RBFNetwork(Predictor):
    """Gaussian bumps of width `C`, by default the square of twice the mean gap between centers.

    `centers` is None for one on each distinct example, a number for that many placed by k-means,
    or a table of them. `ridge` adds ridge × sum of a_j² to the squared error, to keep the heights
    small. It is never taken below 1e-18, so that a singular fit has an answer too: of the heights
    that fit about equally well, the smallest. Targets that share an x are thus averaged.

    >>> network = RBFNetwork(C=1).fit([[0], [1], [3]], [5, 8, 2])
    >>> network.predict([[0], [1], [3], [100]]).round(6)
    array([5., 8., 2., 5.])
    """

    _estimator_type = "regressor"

    def __init__(
        self, C: float | None = None, centers: Table = None, ridge: float = 0.0, seed: Seed = 0
    ) -> None:
        self.C = C
        self.centers = centers
        self.ridge = ridge
        self.seed = seed

    def fit(self, X: Table, y: Column) -> Self:
        """Place the centers, and solve for the heights of their bumps."""
        rows = checks.numbers(X)
        targets = checks.quantities(y, len(rows))
        self._note_flat(y)
        if not isinstance(self.ridge, Real) or not 0 <= self.ridge < np.inf:
            raise ValueError(f"ridge must be a finite number, 0 or more; got {self.ridge!r}.")
        width = None if self.C is None else checks.positive(self.C, "The bandwidth C") ** 0.5
        self.centers_: Floats = self._place_centers(rows)
        self.width_: float = width or _usual_width(self.centers_, rows)  # the square root of C
        self.mean_: float = float(targets.mean())
        unit = float(np.ptp(targets)) or 1.0
        self._note_columns(X, rows)
        one_each = self.centers is None and len(self.centers_) == len(rows)
        solve = self._solve_square if one_each else self._solve
        self.heights_: Floats = unit * solve(rows, (targets - self.mean_) / unit)
        if self.centers is None and self.ridge == 0:
            _warn_of_misses(np.abs(self.predict(rows) - targets), unit + 1e-9 * abs(self.mean_))
        return self

    def bumps(self, Q: Table) -> Floats:
        """Each bump's value at height 1: a row for each query, a column for each center."""
        distances = euclidean.all_pairs(self._read(Q), np.asfortranarray(self.centers_))
        with np.errstate(over="ignore"):
            return np.exp(-np.minimum((distances / self.width_) ** 2, 200))  # e⁻²⁰⁰ is as good as 0

    def predict(self, Q: Table) -> Floats:
        """The mean of y plus all the bumps, at each query."""
        Q = self._read(Q)
        parts = blocks(len(Q), CACHE // len(self.centers_))
        return self.mean_ + np.concatenate([self.bumps(Q[part]) @ self.heights_ for part in parts])

    def _read(self, Q: Table) -> Floats:
        self._require_fit()
        return self._match_columns(Q, checks.numbers(Q, "Q"))

    def _place_centers(self, X: Floats) -> Floats:
        if np.ndim(self.centers) > 0:
            centers = checks.numbers(self.centers, "centers").copy()
            if centers.shape[1] != X.shape[1]:
                raise ValueError(f"centers has {centers.shape[1]} features; X has {X.shape[1]}.")
        elif self.centers is None:
            centers = np.unique(X, axis=0)
        else:
            _require_few(checks.whole_number(self.centers, "centers"))
            centers = k_means(X, self.centers, self.seed)
        _require_few(len(centers))
        return centers

    def _solve(self, X: Floats, y: Floats) -> Floats:
        """Least squares, a block of examples at a time.

        A QR factorization boils any number of equations down to a triangle of them with the
        same best solution. The ridge is the first few equations: √ridge × a_j = 0.
        """
        count = len(self.centers_)
        equations = np.eye(count, count + 1) * max(self.ridge, LEAST_RIDGE) ** 0.5
        for part in blocks(len(X), max(count, 4 * CACHE // count)):
            equations = np.vstack([equations, np.column_stack([self.bumps(X[part]), y[part]])])
            equations = np.linalg.qr(equations, mode="r")[:count]
        return np.linalg.solve(equations[:, :-1], equations[:, -1])

    def _solve_square(self, X: Floats, y: Floats) -> Floats:
        """The same heights, sooner, when each example is a center. Then the bumps B are symmetric.

        Were B one number, the best height would be B y / (B² + ridge), which is the real part of
        y / (B + i √ridge). A symmetric matrix acts as one number along each of its eigenvectors,
        so the same holds for it, and one system of complex equations does the work of QR.
        """
        B = self.bumps(self.centers_).astype(complex)
        B[np.diag_indices(len(B))] += 1j * max(self.ridge, LEAST_RIDGE) ** 0.5
        return np.linalg.solve(B, y[np.lexsort(X.T[::-1])]).real  # y in the centers' sorted order


def k_means(X: Table, count: int, seed: Seed = 0) -> Floats:
    """Centers that are each the mean of the rows nearest to them, or nearly so after 50 rounds.

    >>> np.sort(k_means([[0], [2], [10], [14]], count=2), axis=0)
    array([[ 1.],
           [12.]])
    """
    X = checks.numbers(X)
    centers = np.array(list(_spread_out(X, checks.whole_number(count, "count"), seed)))
    for _ in range(50):
        owners = nearest(centers, X)[1][:, 0]
        members = np.bincount(owners, minlength=count)[:, None]
        totals = np.column_stack([np.bincount(owners, column, count) for column in X.T])
        means = np.where(members > 0, totals / np.maximum(members, 1), centers)
        if np.array_equal(means, centers):
            break
        centers = means
    return centers


def _spread_out(X: Floats, count: int, seed: Seed) -> Iterator[Floats]:
    """Random rows, each drawn with a chance in proportion to d² from those drawn before it."""
    rng, gaps, chances = np.random.default_rng(seed), np.full(len(X), np.inf), np.ones(len(X))
    for drawn in range(count):
        if not gaps.any():
            raise ValueError(f"{count} centers were asked for, but X has {drawn} distinct row(s).")
        row = X[rng.choice(len(X), p=chances / chances.sum())]
        yield row
        gaps = np.minimum(gaps, euclidean.all_pairs(row[None], X)[0])
        chances = (gaps / (gaps.max() or 1)) ** 2


def _usual_width(centers: Floats, X: Floats) -> float:
    """Twice the mean distance to the nearest other center; if there is none, from X to the one."""
    distinct = np.unique(centers, axis=0)
    gaps, _ = nearest(distinct) if len(distinct) > 1 else nearest(distinct, X)
    return 2 * float(gaps.mean()) or 1.0


def _require_few(count: int) -> None:
    if count > MAX_CENTERS:
        raise ValueError(f"{count} centers is over the limit of {MAX_CENTERS}; try centers=100.")


def _warn_of_misses(misses: Floats, spread: float) -> None:
    if misses.max() > 1e-4 * spread:
        message = (
            f"The network misses example {misses.argmax()} by {misses.max():.3g}. Either examples "
            "with the same x differ in y, or the bumps are too wide to tell near examples apart. "
            "Lower C to interpolate; to smooth, give fewer centers or a ridge."
        )
        warnings.warn(message, InterpolationWarning, stacklevel=3)
