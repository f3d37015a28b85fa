"""What every distance has in common, and how a user's own function becomes one.

A table of examples passes through four steps:

    read     check it, and make it an array
    fit      freeze what the distance must learn from the training rows, such as ranges
    encode   turn rows into the points that the formula works on
    between  the formula itself

A new metric must supply `between`; the other steps have defaults that suit a table of numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .._blocks import CACHE, THREADS, blocks
from .._support import checks
from .._support.types import Array, Floats, Table


class Metric:
    """A distance between examples. Call it on two of them, or hand it to a model."""

    threads = THREADS  # how many may compute with it at once

    @property
    def learns(self) -> bool:
        """Might the distance between two rows depend on which other rows `fit` saw?"""
        return type(self).fit is not Metric.fit

    def read(self, X: Table, name: str = "X") -> Array:
        """The examples as a checked array."""
        return checks.numbers(X, name)

    def fit(self, X: Array) -> Self:
        """This metric as set up for the training rows X. The original is never changed."""
        return self

    def encode(self, X: Array) -> Array:
        """The points that stand for these rows in the formula."""
        return X

    def between(self, A: Array, B: Array) -> Floats:
        """The distances between the points of A and B, paired up by NumPy's broadcasting."""
        raise NotImplementedError

    def all_pairs(self, A: Array, B: Array) -> Floats:
        """The matrix of distances from every point of A to every point of B."""
        pairs = self.pairs_at_once(B)
        if len(A) * len(B) <= pairs:
            return self.between(A[:, None], B[None])
        D = np.empty((len(A), len(B)))
        for columns in blocks(len(B), pairs):
            for rows in blocks(len(A), pairs // len(B)):
                D[rows, columns] = self.between(A[rows, None], B[None, columns])
        return D

    def pairs_at_once(self, B: Array) -> int:
        """How many pairs `between` can take on before its arrays outgrow the cache."""
        return 2 * CACHE // max(1, B[:1].size // 4 if B[:1].size > 8 else 1)

    def report(self, distances: Floats) -> Floats:
        """What users see in place of `between`'s values. It must keep their order."""
        return distances

    def __call__(self, a: Any, b: Any) -> float:
        """The distance between two examples."""
        pair = self.read(
            [[x] if isinstance(x, int | float | np.number) else x for x in (a, b)], "(a, b)"
        )
        fitted = self.fit(pair)
        points = fitted.encode(pair)
        return float(fitted.report(fitted.between(points[:1], points[1:]))[0])


@dataclass(frozen=True)
class Custom(Metric):
    """Any function of two examples, which may be rows, strings, sets or anything else.

    >>> Custom(lambda a, b: len(a ^ b))({"ant", "bee"}, {"bee", "cat"})
    2.0
    """

    function: Callable[[Any, Any], float]
    threads = 1  # the function may keep a state of its own

    def read(self, X: Table, name: str = "X") -> Array:
        if isinstance(X, str) or not hasattr(X, "__len__") or len(X) == 0:
            raise ValueError(f"{name} must be a list with at least one example; got {X!r}.")
        if isinstance(X, list | tuple):
            examples = np.fromiter(X, dtype=object, count=len(X))
            flat_rows = all(isinstance(x, list | tuple | np.ndarray) for x in X)
            if not flat_rows or len({len(x) for x in X}) > 1:
                return examples
            X = np.array(X, dtype=object)
        array = np.asarray(X)
        numeric = array.dtype.kind in "biuf" or all(
            isinstance(cell, int | float | np.number) for cell in array.flat
        )
        return array.astype(float) if numeric else array  # as floats, a - b cannot wrap around

    def between(self, A: Array, B: Array) -> Floats:
        return np.array([self._distance(a, b) for a, b in zip(A, B)])

    def all_pairs(self, A: Array, B: Array) -> Floats:
        return np.array([[self._distance(a, b) for b in B] for a in A])

    def _distance(self, a: Any, b: Any) -> float:
        d = self.function(a, b)
        if np.size(d) != 1 or d is None or not 0 <= d < np.inf:
            raise ValueError(
                f"The metric returned {d!r} for {a!r} and {b!r}; "
                "a distance must be one finite number, 0 or more."
            )
        return abs(float(np.ravel(d)[0]))  # abs turns -0.0 into 0.0


def attribute_weights(weights: Any) -> tuple[float, ...] | None:
    """Checked weights, one for each attribute; None weighs all alike."""
    if weights is None:
        return None
    array = checks.floats(weights, "weights")
    if array.ndim != 1 or (array < 0).any() or not array.any():
        raise ValueError(f"weights must be a list of numbers, 0 or more, not all 0; got {weights}.")
    return tuple(array.tolist())


def require_weight_each(weights: Any, X: Array) -> None:
    """Refuse weights that do not match the attributes of X in number."""
    if weights is not None and len(weights) != X.shape[1]:
        raise ValueError(f"There are {len(weights)} weights for {X.shape[1]} attributes.")
