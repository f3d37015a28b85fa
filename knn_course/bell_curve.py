"""The round Gaussian in n dimensions, from which mixtures and kernel methods are built.

Its density is

    p(x) = exp(-z² / 2) / volume,    z = |x - center| / sd,    volume = (sd sqrt(2 pi))^n
"""

import math
from typing import Any

import numpy as np

from ._blocks import CACHE, SMALL_PRODUCT, THREADS, blocks, run
from ._support.types import Floats

FARTHEST = 1e150  # in standard deviations: the square of this still fits in a float
SMALLEST = 1e-250  # a sum of bumps above this has lost nothing to underflow
TOLERANCE = 1e-9  # the relative rounding error that a quick sum may have, at worst


def in_units(distances: Floats, sd: Any) -> Floats:
    """z: the distances in standard deviations, capped at FARTHEST. It overwrites `distances`."""
    with np.errstate(over="ignore"):
        distances /= sd
    return np.minimum(distances, FARTHEST, out=distances)


def log_gaussian_volume(sd: Any, n: int) -> Any:
    """The logarithm of the integral of exp(-z²/2).

    >>> print(np.exp(log_gaussian_volume(1, n=2)).round(4))
    6.2832
    """
    return n * (np.log(sd) + math.log(2 * math.pi) / 2)


def quick_sums(X: Floats, Q: Floats, sd: float, y: Floats | None = None) -> Floats:
    """For each query, the sum of w = exp(-z²/2) over X; or 0 where this cannot be trusted.

    The sums are the first row of the result. Given y, a second row holds the sums of w y.

    Expand the square, and one matrix product gives all the exponents:

        -z²/2 = [q, -|q|²/2, 1] · [x, 1, -|x|²/2]

    Its rounding error grows with |q|² + |x|², so measure from the middle of the data. Only
    examples within 40 sd of q add anything, so |q| + 40 bounds every length that matters.
    """
    n, middle = X.shape[1], np.median(X[:: len(X) // 64 + 1], axis=0)
    with np.errstate(over="ignore"):
        X, Q = (np.clip((A - middle) / sd, -1e100, 1e100) for A in (X, Q))
    x2, q2 = np.einsum("ij,ij->i", X, X), np.einsum("ij,ij->i", Q, Q)
    safe = np.flatnonzero((n + 4) * np.finfo(float).eps * (np.sqrt(q2) + 40) ** 2 < TOLERANCE)
    left = np.column_stack([Q, -q2 / 2, np.ones(len(Q))])[safe]
    right = np.vstack([X.T, np.ones(len(X)), -x2 / 2])
    values = np.array([np.ones(len(X))] if y is None else [np.ones(len(X)), y])
    sums = np.zeros((len(values), len(Q)))
    rows, width, threads = _pace(len(Q), len(X), n + 2)

    def add(block: slice) -> None:
        for columns in blocks(len(X), width):
            exponents = left[block] @ right[:, columns]
            np.maximum(exponents, -700, out=exponents)  # exp is slow where it underflows
            sums[:, safe[block]] += values[:, columns] @ np.exp(exponents, out=exponents).T

    run(add, blocks(len(safe), rows), threads)
    return np.where(sums[0] > SMALLEST, sums, 0)


def _pace(queries: int, m: int, depth: int) -> tuple[int, int, int]:
    """How many queries and examples go into one product, and how many threads make products."""
    width = min(m, CACHE // 8)
    if depth > 16:  # a large product has its own threads
        return 16 * CACHE // width, width, 1
    return SMALL_PRODUCT // (width * depth), width, THREADS if queries * m > 16 * CACHE else 1
