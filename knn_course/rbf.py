"""Radial basis function networks: a sum of bumps (lecture: "Locally Weighted Regression").

    f(q) = mean(y) + sum over j of a_j exp(-d(q, c_j)² / C)

Each center c_j carries a Gaussian bump, and `fit` chooses the heights a_j by least squares, once
and for all queries. With a center on every example there are as many heights as equations, so f
passes through every example: it *interpolates*. With fewer centers it smooths, and the examples
can be thrown away. Far from every center, f is the mean of y.
"""

import warnings
from numbers import Real
from typing import Self

import numpy as np

from ._support import checks, ridge
from ._support.estimator import Predictor
from ._support.types import Column, Floats, Seed, Table
from ._support.workload import few_at_a_time
from .clustering import k_means
from .distances import euclidean
from .neighbors import nearest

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
        if not isinstance(self.ridge, Real) or not 0 <= self.ridge < np.inf:
            raise ValueError(f"ridge must be a finite number, 0 or more; got {self.ridge!r}.")
        width = None if self.C is None else checks.positive(self.C, "The bandwidth C") ** 0.5
        self.centers_: Floats = self._place_centers(rows)
        self.width_: float = width or _usual_width(self.centers_, rows)  # the square root of C
        self.mean_: float = float(targets.mean())
        self._note_fit(X, rows, y)

        unit = float(np.ptp(targets)) or 1.0
        wanted = (targets - self.mean_) / unit  # what the bumps must add to the mean
        penalty = max(self.ridge, LEAST_RIDGE)
        self.heights_: Floats = unit * ridge.solve(self.bumps, rows, wanted, penalty)
        if self.centers is None and self.ridge == 0:
            _warn_of_misses(np.abs(self.predict(rows) - targets), unit + 1e-9 * abs(self.mean_))
        return self

    def bumps(self, Q: Table) -> Floats:
        """Each bump's value at height 1: a row for each query, a column for each center."""
        distances = euclidean.all_pairs(self._read(Q), self.centers_)
        with np.errstate(over="ignore"):
            exponents = (distances / self.width_) ** 2  # d² / C
        return np.exp(-np.minimum(exponents, 200))  # e⁻²⁰⁰ is as good as 0

    @few_at_a_time
    def predict(self, Q: Table) -> Floats:
        """The mean of y plus all the bumps, at each query."""
        return self.mean_ + self.bumps(Q) @ self.heights_

    def _numbers_per_query(self) -> int:
        return len(self.centers_)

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
