"""Fitting a polynomial to weighted examples, which `local_regression` does once per query.

    choose b to minimize   sum over i of w_i (y_i - b · terms(x_i))²

The terms are 1; then, from degree 1, each x_j; then, at degree 2, each product x_j x_l.

The examples may not determine b: one point fixes no slope, and two fix no curvature. Such a fit
is *singular*. The rule is to take the terms in order, and leave out each one that the weighted
examples cannot tell from a combination of the earlier ones. So a parabola falls back to a line,
and a line to the weighted mean.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from ._support import checks
from ._support.types import Bools, Floats, Table

SINGULAR = 1e-14  # a term is left out if less than this share of its sum of squares is new
NEGLIGIBLE = 1e-200  # of the largest weight; smaller ones would underflow in the sums


def terms(X: Floats, degree: int) -> Floats:
    """A row for each term of the polynomial, with a column for each example.

    >>> terms(np.array([[2.0, 3.0]]), degree=2).ravel()  # 1, x1, x2, x1², x1 x2, x2²
    array([1., 2., 3., 4., 6., 9.])
    """
    rows = []
    for count in range(degree + 1):
        for features in combinations_with_replacement(range(X.shape[1]), count):
            rows.append(X.T[list(features)].prod(axis=0))  # the product of no features is 1
    return np.array(rows)


def solve(T: Floats, y: Floats, w: Floats) -> tuple[Floats, Bools]:
    """The best coefficients for the terms T, and which terms were used (by Gram-Schmidt).

    Each term in turn is subtracted, as far as it fits, from the later terms and from y.
    """
    rest = np.vstack([T, y])  # what the terms so far leave unexplained
    recipe = np.eye(len(rest))  # how each row of `rest` is made from the terms and y
    sizes = T**2 @ w
    used = np.zeros(len(T), dtype=bool)
    for j in range(len(T)):
        new = rest[j] ** 2 @ w
        used[j] = new > SINGULAR * sizes[j]
        if used[j]:
            shares = rest[j + 1 :] @ (w * rest[j]) / new
            rest[j + 1 :] -= shares[:, None] * rest[j]
            recipe[j + 1 :] -= shares[:, None] * recipe[j]
    return -recipe[-1, :-1], used


@dataclass(frozen=True, eq=False, repr=False)
class Polynomial:
    """A fitted polynomial in (x - origin) / unit. Call it on a table to get its values."""

    degree: int
    origin: Floats
    unit: Floats
    coefficients: Floats
    used: Bools  # for each term; all True unless the fit was singular
    weights: Floats  # of the examples that it was fitted to

    def __call__(self, X: Table) -> Floats:
        X = checks.numbers(X)
        checks.same_width(X, (1, len(self.origin)), "the polynomial")
        with np.errstate(over="ignore", invalid="ignore"):
            T = terms((X - self.origin) / self.unit, self.degree)
            values = self.coefficients[self.used] @ T[self.used]
        if not np.isfinite(values).all():
            raise ValueError("A query is so far from the examples that the polynomial overflows.")
        return values

    def __repr__(self) -> str:
        used = f"{self.used.sum()} of {len(self.used)} terms used"
        return f"<Polynomial of degree {self.degree}: {used}>"


def fit_polynomial(X: Floats, y: Floats, w: Floats, degree: int) -> Polynomial:
    """The weighted least-squares polynomial.

    It measures from the heaviest example, in units of the examples' spread. That changes no
    answer on paper, but in floats it keeps offsets, units and tiny weights from eating digits.

    >>> line = fit_polynomial(np.array([[0.0], [2.0]]), np.array([1.0, 5.0]), np.ones(2), degree=1)
    >>> line([[10]])
    array([21.])
    """
    top = w.argmax()
    origin = X[top].copy()
    rows = np.flatnonzero(w > NEGLIGIBLE * w[top])
    gaps = X[rows] - origin
    gaps[np.abs(gaps) <= np.spacing(np.abs(origin))] = 0  # 0.1 + 0.2 is 0.3
    spread = np.abs(gaps).max(axis=0)
    unit = np.where(spread > 0, spread, 1)

    T = terms(gaps / unit, degree)
    coefficients, used = solve(T, y[rows] - y[top], w[rows] / w[top])
    coefficients[0] += y[top]
    return Polynomial(degree, origin, unit, coefficients, used, w)
