"""Cosine distance: compare directions, and ignore lengths (chapter: section 3.1, on documents).

    d(a, b) = 1 - cos(angle between a and b) = 1 - a·b / (|a| |b|)

It runs from 0 (same direction) through 1 (at right angles) to 2 (opposite). For vectors u and v
of length 1, |u - v|² = 2 - 2 u·v. So scale every row to length 1, and the nearest by angle is the
nearest by Euclidean distance, which every fast search can find.
"""

import numpy as np

from .._support.types import Array, Floats
from .minkowski import Minkowski


class Cosine(Minkowski):
    """One minus the cosine of the angle. It is no metric, but it ranks rows as the angle does.

    >>> Cosine()([1, 2], [10, 20]), round(Cosine()([1, 0], [0, 5]), 12)
    (0.0, 1.0)
    """

    noise = 1e-15  # parallel rows can end up this far apart, through rounding alone

    def __init__(self) -> None:
        super().__init__(2)

    def __repr__(self) -> str:
        return "Cosine()"

    def encode(self, X: Array) -> Floats:
        largest = np.abs(X).max(axis=1, keepdims=True)
        if not largest.all():
            raise ValueError(
                f"Row {largest.argmin()} is all zeros, so it has no direction and no cosine "
                "distance. (A document is that, if it has no word of the vocabulary.)"
            )
        directions = X / largest  # so that the squares in the length cannot overflow
        directions /= np.sqrt(np.einsum("ij,ij->i", directions, directions))[:, None]
        return directions

    def between(self, A: Array, B: Array) -> Floats:
        chords = super().between(A, B)
        chords[chords < self.noise] = 0
        return chords

    def report(self, distances: Floats) -> Floats:
        return distances**2 / 2
