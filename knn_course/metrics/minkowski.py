"""Distances between rows of numbers: the p-norms (lecture: "Distances"; chapter: section 3.1).

    d(a, b) = (sum over j of |a_j - b_j|^p)^(1/p)

p = 1 is Manhattan distance and p = 2 is Euclidean. As p grows the largest gap takes over,
and p = inf, Chebyshev distance, is that gap alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import ClassVar

import numpy as np

from .._support.types import Array, Floats
from .base import Metric, attribute_weights, require_weight_each


@dataclass(frozen=True)
class Minkowski(Metric):
    """The p-norm of a - b. Attribute weights multiply the terms: w_j |a_j - b_j|^p.

    For p = inf, the weights multiply the gaps. Below p = 1 the triangle inequality fails.

    >>> Minkowski(1)([0, 0], [3, 4]), Minkowski(2)([0, 0], [3, 4])
    (7.0, 5.0)
    >>> Minkowski(1, weights=[10, 1])([0, 0], [3, 4])
    34.0
    """

    p: float = 2
    weights: Sequence[float] | None = None
    noise: ClassVar[float] = 0.0  # distances below this count as 0, and searches allow for that

    def __post_init__(self) -> None:
        if not isinstance(self.p, Real) or not self.p > 0:
            raise ValueError(f"p must be a number above 0; got {self.p!r}.")
        object.__setattr__(self, "weights", attribute_weights(self.weights))

    def encode(self, X: Array) -> Array:
        require_weight_each(self.weights, X)
        return X

    @cached_property
    def stretch(self) -> Floats | None:
        """Weighing a term by w is the same as stretching its axis by this, w^(1/p)."""
        return None if self.weights is None else np.array(self.weights) ** (1 / self.p or 1)

    def between(self, A: Array, B: Array) -> Floats:
        try:
            with np.errstate(over="raise", under="raise"):
                return self._root(self._total(A, B))
        except FloatingPointError:
            return self._at_any_magnitude(A, B)

    def _total(self, A: Array, B: Array) -> Floats:
        """The sum of the terms, or for p = inf the largest of them."""
        combine = np.maximum if self.p == np.inf else np.add
        n = B.shape[-1]
        if n > 8 and B.strides[-1] == B.itemsize:
            return combine.reduce(self._terms(A - B, slice(None)), axis=-1)
        # NumPy is slow to sum many short rows, so take those a whole feature at a time.
        total = self._terms(A[..., 0] - B[..., 0], 0)
        gaps = np.empty_like(total)
        for j in range(1, n):
            combine(total, self._terms(np.subtract(A[..., j], B[..., j], out=gaps), j), out=total)
        return total

    def _terms(self, gaps: Array, features: int | slice) -> Array:
        """w |gap|^p, written over the gaps to spare a second array."""
        if self.stretch is not None:
            gaps *= self.stretch[features]
        if self.p == 2:
            return np.square(gaps, out=gaps)
        np.abs(gaps, out=gaps)
        return gaps if self.p in (1, np.inf) else np.power(gaps, float(self.p), out=gaps)

    def _root(self, total: Floats) -> Floats:
        if self.p not in (1, np.inf):
            total **= float(1 / self.p)
        return total

    def _at_any_magnitude(self, A: Array, B: Array) -> Floats:
        """The same distances where a power such as 900^200 does not fit in a float.

        Measured in units of the largest gap, every term lies between 0 and 1.
        """
        with np.errstate(all="ignore"):
            total = self._total(A, B)
            gaps = np.abs(A - B) * (1 if self.stretch is None else self.stretch)
            unit = gaps.max(axis=-1, keepdims=True)
            shares = gaps / np.where(unit > 0, unit, 1)
            rescaled = unit[..., 0] * self._root(Minkowski(self.p)._total(0 * shares, shares))
            fits = (total > np.finfo(total.dtype).tiny * 1e20) & (total < np.inf)
            distances = np.where(fits, self._root(total), rescaled)
        if np.isinf(distances).any():
            raise ValueError(f"A distance under {self} is too large for a float; rescale the data.")
        return distances


class SquaredEuclidean(Minkowski):
    """The chapter's distance. It ranks neighbors as Euclidean distance does, but is no metric.

    >>> SquaredEuclidean()([0, 0], [3, 4])
    25.0
    """

    def __init__(self, weights: Sequence[float] | None = None) -> None:
        super().__init__(2, weights)

    def report(self, distances: Floats) -> Floats:
        if distances.max(initial=0) > 1e154:
            raise ValueError('A squared distance is too large for a float; use metric="euclidean".')
        return distances**2
