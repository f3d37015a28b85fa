"""What turns a bare formula into a distance that any model can use.

A table of examples passes through these steps. Only `between` has no default.

    read      check it, and make it an array
    fit       freeze what the distance must learn from the training rows, such as ranges
    encode    turn rows into the points that the formula works on
    between   the formula itself
    report    what users see in place of the formula's values
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from . import cells, checks, workload
from .types import Array, Bools, Floats, Table


class Metric:
    """A distance between examples. Call it on two of them, or hand it to a model."""

    built_in: ClassVar[bool] = False
    takes_missing: ClassVar[bool] = False  # cells, such as NaN

    def __init_subclass__(cls, built_in: bool = False) -> None:
        """Only the package's own classes are trusted with shortcuts. That is never inherited."""
        cls.built_in = built_in

    @property
    def learns(self) -> bool:
        """Might the distance between two rows depend on which other rows `fit` saw?"""
        return type(self).fit is not Metric.fit

    @property
    def has_formula_in_call(self) -> bool:
        """Is this a subclass that put its formula in `__call__`, and not in `between`?"""
        kind = type(self)
        inherited = workload.is_ours(kind.between)
        return inherited and kind.__call__ is not Metric.__call__

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def read(self, X: Table, name: str = "X") -> Array:
        """The examples as a checked array."""
        return checks.numbers(X, name)

    def fit(self, X: Array) -> Self:
        """This metric as set up for the training rows X. The original is never changed."""
        return self

    def encode(self, X: Array) -> Array:
        """The points that stand for these rows in the formula."""
        return X

    def between(self, a: Array, b: Array) -> Floats:
        """The distances between the points of a and b, paired up by NumPy's broadcasting."""
        raise NotImplementedError(f"{type(self).__name__} needs a method between(self, a, b).")

    def report(self, distances: Floats) -> Floats:
        """What users see in place of `between`'s values. It must keep their order."""
        return distances

    def blank(self, points: Array) -> Bools:
        """Which of these points have no value at all?"""
        return np.zeros(len(points), dtype=bool)

    def measure(self, a: Array, b: Array) -> Floats:
        """`between` for a column of points and a row of them. A user's results are checked."""
        if self.built_in:
            return self.between(a, b)
        distances = np.asarray(self.between(a, b))
        if distances.shape != (len(a), b.shape[1]):
            raise ValueError(
                f"between returned shape {distances.shape} for points of shapes {a.shape} and "
                f"{b.shape}. It gets many pairs at once, so sum over the features with axis=-1."
            )
        return _usable(distances)

    def all_pairs(self, A: Array, B: Array) -> Floats:
        """The matrix of distances from every point of A to every point of B."""
        return workload.all_pairs(self, A, B)

    def __call__(self, a: Any, b: Any) -> Any:
        """The distance between two examples; or, if one is a table, from each of its rows."""
        tables = [checks.is_table(a), checks.is_table(b)]
        if all(tables):
            raise ValueError("a and b are both tables: use distances.pairwise(a, b).")
        A = self.read(a if tables[0] else checks.one_example(a), "a")
        B = self.read(b if tables[1] else checks.one_example(b), "b")
        if A.shape[1:] != B.shape[1:]:
            raise ValueError(f"a and b differ in length: {A.shape[1]} and {B.shape[1]}.")
        metric = self.ready_for(A, B)
        distances = metric.report(metric.all_pairs(metric.encode(A), metric.encode(B)))
        return distances.ravel() if any(tables) else distances.item()

    def ready_for(self, A: Array, B: Array) -> Self:
        """This metric as set up for a direct call on these rows."""
        return self.fit(np.concatenate([A, B])) if self.learns else self


def _usable(values: Array) -> Floats:
    """A user's distances as floats. One that rounding has pushed below 0 becomes 0."""
    distances = values.astype(float)
    fine = np.isfinite(distances)
    if fine.all() and distances.min() < 0:
        typical = np.median(np.abs(distances), axis=-1, keepdims=True)
        rounding = 1e-6 if values.dtype == np.float32 else 1e-12
        fine = distances >= -rounding * np.maximum(typical, 1)
    if not fine.all():
        raise ValueError(
            f"The metric returned {distances[~fine][0]}; a distance must be finite, and 0 or more."
        )
    return np.where(distances > 0, distances, 0.0)


@dataclass(frozen=True)
class Custom(Metric):
    """Any function of two examples, which may be rows, strings, sets or anything else."""

    function: Callable[[Any, Any], float]

    def read(self, X: Table, name: str = "X") -> Array:
        return cells.as_given(X, name)

    def encode(self, X: Array) -> Array:
        return np.fromiter(X, dtype=object, count=len(X))  # each example as one item

    def between(self, a: Array, b: Array) -> Floats:
        pairs = np.broadcast(a, b)
        return np.reshape([self._distance(*pair) for pair in pairs], pairs.shape)

    def _distance(self, a: Any, b: Any) -> Any:
        d = self.function(a, b)
        if d is None or np.size(d) != 1:
            raise ValueError(f"The metric returned {d!r} for {a!r} and {b!r}, not one number.")
        return np.ravel(d)[0]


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
