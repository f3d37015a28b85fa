"""Principal directions of a large table, from a small square one.

The directions are the eigenvectors of X.T @ X, which is only n by n however many rows there are.
For a wide table, X @ X.T is the smaller one, and its eigenvectors say how to mix the rows. But
these products square the spreads, so a small spread loses its digits beside a large one. Then the
answer is None, and the textbook code runs.
"""

import numpy as np

from .._support.directions import FLAT
from .._support.types import Floats, Ints

TRUSTED = 1e-8  # an eigenvalue that is this share of the largest still has about 8 digits
ROUNDS = 20


def widest_directions(centered: Floats, columns: Ints, count: int) -> tuple[Floats, Floats] | None:
    """What `projections.widest_directions` gives for these columns, apart from the signs. All
    the other columns are zeros. Directions without spread may be left out."""
    if not 1e-100 < np.vdot(centered, centered) < 1e100:
        return None
    if count == len(columns):
        return all_directions(centered, columns)
    is_wide = len(centered) < centered.shape[1]
    tall = centered.T if is_wide else centered
    values, vectors = by_lanczos(tall, count) or largest(tall.T @ tall, count)
    if values[-1] < TRUSTED * values[0]:
        return None
    if is_wide:
        vectors = (vectors / np.sqrt(values)[:, None]) @ centered
    return vectors[:, columns], np.sqrt(values / (len(centered) - 1))


def all_directions(centered: Floats, columns: Ints) -> tuple[Floats, Floats] | None:
    """The same, if all are wanted. Copied or one-hot columns make eigenvalues too small to trust.
    But if the rows themselves show no spread in any of those directions, none has been lost."""
    square = (centered.T @ centered)[np.ix_(columns, columns)]
    values, vectors = largest(square, len(columns))
    sure = values >= TRUSTED * values[0]
    doubtful = np.zeros((centered.shape[1], np.sum(~sure)))
    doubtful[columns] = vectors[~sure].T
    if np.linalg.norm(centered @ doubtful) >= FLAT * np.sqrt(square.diagonal().min()):
        return None
    return vectors[sure], np.sqrt(values[sure] / (len(centered) - 1))


def largest(square: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenvalues of a symmetric matrix, with their vectors as rows."""
    values, vectors = np.linalg.eigh(square)
    return values[::-1][:count], vectors.T[::-1][:count]


def by_lanczos(tall: Floats, count: int) -> tuple[Floats, Floats] | None:
    """`largest(tall.T @ tall, count)`, where even that square is large; or None.

    Multiplying by the square turns any vector toward the leading eigenvectors. So these are sought
    among the mixtures of a block of vectors and its repeated products (the block Lanczos method).
    They are accepted once one more product only stretches them.
    """
    size, width = tall.shape[1], max(count, 8)
    if size < max(1000, ROUNDS * width):
        return None
    basis = products = np.empty((0, size))
    block = np.random.default_rng(0).normal(size=(width, size))  # any start has the same end
    for done in range(1, ROUNDS + 1):
        for _ in range(2):  # the second pass removes what rounding left of the old vectors
            block = np.linalg.qr((block - block @ basis.T @ basis).T)[0].T
        basis = np.vstack([basis, block])
        block = (block @ tall.T) @ tall
        products = np.vstack([products, block])
        if done % 2 == 0:
            values, mixtures = largest(products @ basis.T, count)
            vectors = mixtures @ basis
            misses = np.linalg.norm(mixtures @ products - values[:, None] * vectors, axis=1)
            if (misses <= TRUSTED * values).all():
                return (
                    (values, vectors) if np.allclose(vectors @ vectors.T, np.eye(count)) else None
                )
            on_course = 10 * TRUSTED ** (done / ROUNDS)
            if done >= 6 and (misses > on_course * values).any():
                break
    return None
