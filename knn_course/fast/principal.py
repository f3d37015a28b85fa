"""Principal directions of a large table, from a small square one.

The directions are the eigenvectors of X.T @ X, which is only n by n however many rows there are.
For a wide table, X @ X.T is the smaller one, and its eigenvectors say how to mix the rows. But
these products square the spreads, so a small spread loses its digits beside a large one. Then the
answer is None, and the textbook code runs.
"""

import numpy as np

from .._support.types import Floats, Ints

TRUSTED = 1e-8  # an eigenvalue that is this share of the largest still has about 8 digits


def widest_directions(centered: Floats, columns: Ints, count: int) -> tuple[Floats, Floats] | None:
    """What `projections.widest_directions` gives for these columns, apart from the signs."""
    m, n = centered.shape
    with np.errstate(all="ignore"):
        square = (
            (centered.T @ centered)[np.ix_(columns, columns)] if m >= n else centered @ centered.T
        )
        if not 1e-100 < np.trace(square) < 1e100:
            return None
    values, vectors = leading(square, count)
    if values[-1] < TRUSTED * values[0]:
        return None
    directions = vectors.T if m >= n else ((vectors / np.sqrt(values)).T @ centered)[:, columns]
    return directions, np.sqrt(values / (m - 1))


def leading(square: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of a symmetric matrix, with their vectors as columns.

    Multiplying by the matrix turns any vector toward the leading ones. So a few of them are sought
    among the mixtures of a random block and its repeated products (the block Lanczos method).
    If those do not settle soon, all the eigenvectors are computed.
    """
    size, width = len(square), max(count, 8)
    rounds = size // (2 * width) if size > 500 and size > 20 * width else 0
    basis, images = np.empty((2, rounds * width, size))
    block = np.random.default_rng(0).normal(size=(width, size)) if rounds else basis
    next_look = 6
    for done in range(1, rounds + 1):
        old, end = basis[: (done - 1) * width], done * width
        for _ in range(2):  # the second pass removes what rounding left of the old vectors
            block = np.linalg.qr((block - block @ old.T @ old).T)[0].T
        basis[len(old) : end] = block
        images[len(old) : end] = block = block @ square
        if done == next_look:
            values, mixes = _largest(images[:end] @ basis[:end].T, count)
            vectors = mixes.T @ basis[:end]
            misses = np.linalg.norm(mixes.T @ images[:end] - values[:, None] * vectors, axis=1)
            if (misses <= 1e-10 * values).all() and np.allclose(vectors @ vectors.T, np.eye(count)):
                return values, vectors.T
            next_look += max(2, done // 3)
    return _largest(square, count)


def _largest(square: Floats, count: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(square)
    return values[::-1][:count], vectors[:, ::-1][:, :count]
