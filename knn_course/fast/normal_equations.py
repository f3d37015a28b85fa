"""Local regression for many queries at once. Read `local_regression` first.

The best coefficients b solve (sum of w t tᵀ) b = sum of w t y. With the terms t measured from one
origin for all queries, only w depends on the query, so one matrix product gives every sum for a
block of queries. The price is lost digits where the weighted examples barely determine b. There
the answer is NaN, which means "fit this one the plain way".
"""

import numpy as np

from .._support.types import Bools, Floats
from ..distances import euclidean
from ..least_squares import terms
from ..local_regression import LocalRegression
from ..scaling import StdScaler
from ..weighting import Custom
from .threads import CACHE, SMALL_PRODUCT, blocks, run

MAX_PRODUCTS = 2**22  # of two terms, kept for all the examples
WELL_POSED = 1e-6  # equations with no smaller eigenvalue lose at most about 7 of their 16 digits


def local_fits(model: LocalRegression, Q: Floats) -> Floats:
    """The value at each query of the polynomial that is fitted there."""
    equations = NormalEquations(model.X_, model.y_, model.degree)
    predicted, (at_once, threaded) = np.empty(len(Q)), equations.pace()

    def sums(some: Floats) -> Floats:
        return equations.sums(model.weigh_(euclidean.all_pairs(some, model.X_)))

    def answer(block: slice) -> None:
        part = Q[block]
        pieces = [sums(part[piece]) for piece in blocks(len(part), at_once)]
        predicted[block] = equations.solve(np.concatenate(pieces), part)

    size = min(256, 4 * CACHE // len(equations.T) ** 2)
    run(answer, blocks(len(Q), size), threaded and not isinstance(model.weigh_, Custom))
    return predicted


class NormalEquations:
    """The parts of the equations that all queries share."""

    def __init__(self, X: Floats, y: Floats, degree: int) -> None:
        self.scaler, self.degree = StdScaler().fit(X), degree
        self.T = terms(self.scaler.apply(X), degree)
        self.level = np.median(y)
        self.both = np.vstack([self.T, y - self.level])
        small = len(self.T) * self.both.size <= MAX_PRODUCTS
        self.products = (self.T[:, None] * self.both).reshape(-1, len(y)) if small else None

    def pace(self) -> tuple[int, bool]:
        """How many queries go into one matrix product, and whether threads make products.

        NumPy spreads a large product over threads of its own. They wait for each other every time,
        which is slow on a busy computer. So make products either too small for that, or few.
        """
        if self.products is None:
            return 32 * CACHE // self.T.size, False
        if len(self.T) > 6:
            return 16 * CACHE // self.T.shape[1], False
        return SMALL_PRODUCT // self.products.size, True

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
            return self.level + (b * terms(self.scaler.apply(Q), self.degree).T).sum(axis=1)


def _well_posed(matrices: Floats) -> Bools:
    """Which matrices have no eigenvalue as small as WELL_POSED? Usually all, and that is quicker
    to check: a Cholesky factor exists only if every eigenvalue is positive."""
    try:
        factors = np.linalg.cholesky(matrices - WELL_POSED * np.eye(matrices.shape[1]))
    except np.linalg.LinAlgError:
        return np.linalg.eigvalsh(matrices)[:, 0] > WELL_POSED
    return np.isfinite(factors).all(axis=(1, 2))
