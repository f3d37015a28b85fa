"""Distances between rows that hold words, or words and numbers (lecture: "Distances").

The distance is a sum with one term for each attribute:

    nominal    0 if the two values are equal, else 1
    numeric    |a - b| / range, the range being that of the training rows
    missing    1 against any value, and 0 against another missing cell

So every attribute counts about equally, whatever its unit. Treating "missing" as a value of
its own keeps a row at distance 0 from its copy, and keeps a nearly empty row from being close
to everything, as it would be if missing cells were skipped.
"""

import copy
from collections.abc import Sequence
from typing import Self

import numpy as np

from ._support import cells, checks
from ._support.metric import Metric, attribute_weights, require_weight_each
from ._support.types import Array, Bools, Floats, Table


class NominalColumn:
    """An attribute whose values are either the same or different."""

    def __init__(self, training_cells: Array) -> None:
        self.encode = cells.Codes(training_cells)  # a whole number for each value

    def difference(self, a: Array, b: Array) -> Array:
        return a != b

    def is_missing(self, codes: Array) -> Bools:
        return codes == cells.ABSENT


class NumericColumn:
    """An attribute whose differences are measured as a share of its range."""

    def __init__(self, training_cells: Array, position: int) -> None:
        self.position = position
        values = self.encode(training_cells)
        self.range = float(np.nanmax(values) - np.nanmin(values))

    def difference(self, a: Floats, b: Floats) -> Array:
        share = np.abs(a - b) / self.range if self.range > 0 else a != b
        lacks_a = self.is_missing(a)
        lacks_b = self.is_missing(b)
        if lacks_a.any() or lacks_b.any():
            return np.where(lacks_a | lacks_b, lacks_a != lacks_b, share)
        return share

    def encode(self, column: Array) -> Floats:
        return cells.as_numbers(column, self.position)

    def is_missing(self, values: Floats) -> Bools:
        return np.isnan(values)


class Mixed(Metric, built_in=True):
    """The distance above. A column of numbers is numeric unless `nominal` gives its position.

    A numeric column with a single value in training has no range, so its term is 0 or 1.

    >>> weather = [["sunny", 85], ["rainy", 65], ["sunny", 70]]
    >>> Mixed().fit(weather)(["sunny", 85], ["rainy", 80])  # 1 + 5/20
    1.25
    """

    all_nominal = False
    takes_missing = True

    def __init__(self, weights: Sequence[float] | None = None, nominal: Sequence[int] = ()) -> None:
        self.weights = attribute_weights(weights)
        self.nominal = tuple(checks.whole_number(j, "A nominal position", 0) for j in nominal)
        self.columns: list[NumericColumn | NominalColumn] = []

    def between(self, a: Array, b: Array) -> Floats:
        total = np.zeros(np.broadcast_shapes(a.shape, b.shape)[:-1])
        for j, column in enumerate(self.columns):
            term = column.difference(a[..., j], b[..., j])
            total += term if self.weights is None else self.weights[j] * term
        return total

    def fit(self, X: Table) -> Self:
        """A copy that knows each column's kind, and its range or its values."""
        fitted = copy.copy(self)
        fitted.columns = []
        X = fitted.read(X)
        require_weight_each(self.weights, X)
        if max(self.nominal, default=0) >= X.shape[1]:
            raise ValueError(f"nominal={self.nominal}, but the last column is {X.shape[1] - 1}.")
        for j, values in enumerate(X.T):
            if self.all_nominal or j in self.nominal or not cells.is_numeric(values, j):
                fitted.columns.append(NominalColumn(values))
            else:
                fitted.columns.append(NumericColumn(values, j))
        return fitted

    def read(self, X: Table, name: str = "X") -> Array:
        kinds_known = self.all_nominal or self.columns
        return cells.mixed_table(X, name, None if kinds_known else self.nominal)

    def encode(self, X: Array) -> Array:
        return np.column_stack([column.encode(values) for column, values in zip(self.columns, X.T)])

    def blank(self, points: Array) -> Bools:
        missing = [column.is_missing(values) for column, values in zip(self.columns, points.T)]
        counted = True if self.weights is None else np.array(self.weights)[:, None] > 0
        return np.all(missing, axis=0, where=counted)

    @property
    def learns(self) -> bool:
        return not (self.all_nominal and self.built_in)  # codes alone change no distance

    def ready_for(self, A: Array, B: Array) -> Self:
        """Keep the ranges, but code these rows' words anew: training may never have seen them."""
        rows = np.concatenate([A, B], dtype=object)
        if self.all_nominal:
            return self.fit(rows)
        if not self.columns:
            raise ValueError("Mixed needs each column's range first: call Mixed().fit(X)(a, b).")
        checks.same_width(rows, (1, len(self.columns)), "the metric")
        ready = copy.copy(self)
        ready.columns = [
            NominalColumn(values) if isinstance(column, NominalColumn) else column
            for column, values in zip(self.columns, rows.T)
        ]
        return ready

    def __repr__(self) -> str:
        settings = {"weights": self.weights, "nominal": self.nominal}
        shown = ", ".join(f"{name}={value}" for name, value in settings.items() if value)
        return f"{type(self).__name__}({shown})"
