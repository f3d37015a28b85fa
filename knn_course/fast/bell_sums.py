"""The sum of the Gaussian bumps of a kernel density, by a matrix product.

With z for the distance in standard deviations, expanding the square gives all the exponents:

    -z²/2 = [q, -|q|²/2, 1] · [x, 1, -|x|²/2]

Its rounding error grows with |q|² + |x|², so measure from the middle of the data. Only examples
within 40 sd of q add anything, so |q| + 40 bounds every length that matters.
"""

import numpy as np

from .._support.types import Floats
from ..bell_curve import log_gaussian_volume
from ..density import KernelDensity
from .threads import CACHE, SMALL_PRODUCT, blocks, run

SMALLEST = 1e-250  # a sum of bumps above this has lost nothing to underflow
TOLERANCE = 1e-9  # the relative rounding error that a sum may have, at worst


def log_densities(model: KernelDensity, Q: Floats) -> Floats:
    """The logarithm of the density at each query."""
    (m, n), sd = model.X_.shape, model.bandwidth_
    return np.log(bell_sums(model.X_, Q, sd) / m) - log_gaussian_volume(sd, n)


def bell_sums(X: Floats, Q: Floats, sd: float) -> Floats:
    """For each query, the sum of exp(-z²/2) over X; or NaN where this cannot be trusted."""
    n, middle = X.shape[1], np.median(X[:: len(X) // 64 + 1], axis=0)
    with np.errstate(over="ignore"):
        X, Q = (np.clip((A - middle) / sd, -1e100, 1e100) for A in (X, Q))
    x2, q2 = np.einsum("ij,ij->i", X, X), np.einsum("ij,ij->i", Q, Q)
    safe = np.flatnonzero((n + 4) * np.finfo(float).eps * (np.sqrt(q2) + 40) ** 2 < TOLERANCE)
    left = np.column_stack([Q, -q2 / 2, np.ones(len(Q))])[safe]
    right = np.vstack([X.T, np.ones(len(X)), -x2 / 2])
    sums, width = np.zeros(len(Q)), min(len(X), CACHE // 8)

    def add(block: slice) -> None:
        for columns in blocks(len(X), width):
            exponents = left[block] @ right[:, columns]
            np.maximum(exponents, -700, out=exponents)  # exp is slow where it underflows
            sums[safe[block]] += np.exp(exponents, out=exponents).sum(axis=1)

    if n > 14:  # a large product has its own threads
        run(add, blocks(len(safe), 16 * CACHE // width), threaded=False)
    else:
        run(add, blocks(len(safe), SMALL_PRODUCT // (width * (n + 2))))
    return np.where(sums > SMALLEST, sums, np.nan)
